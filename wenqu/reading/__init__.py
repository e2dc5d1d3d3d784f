"""Pointing at the answer in a passage."""
