"""Triples: importing, browsing and asking about them."""
