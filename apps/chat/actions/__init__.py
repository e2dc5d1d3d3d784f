"""One operation a module, for the page, the API and commands alike."""
