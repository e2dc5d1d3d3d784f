"""One operation a module, for pages, commands and tasks alike."""
