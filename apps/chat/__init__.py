"""Asking: the page, the API and the log."""
