"""Everyday facts and synonyms."""
