"""The REST API for editors: tokens, what its views share, and entries."""
