"""Writing questions."""
