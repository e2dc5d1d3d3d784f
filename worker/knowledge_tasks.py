"""Fetching ConceptNet."""
