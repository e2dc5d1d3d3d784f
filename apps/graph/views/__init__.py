"""The graph's pages."""
