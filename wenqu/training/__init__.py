"""The recipes that made the adapters."""
