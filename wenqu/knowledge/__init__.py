"""Everyday facts in the relations of ConceptNet, and what they link."""
