"""The knowledge graph in the REST API."""
