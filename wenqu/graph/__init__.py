"""Questions from triples, and answers from them."""
