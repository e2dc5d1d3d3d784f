"""Writing questions from triples and subgraphs."""
