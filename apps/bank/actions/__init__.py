"""One operation a module, for pages, the API, commands and tasks alike."""
