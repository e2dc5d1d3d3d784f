"""One operation a module, for pages, the API and the worker alike."""
