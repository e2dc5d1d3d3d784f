"""Answers from a graph of triples."""
