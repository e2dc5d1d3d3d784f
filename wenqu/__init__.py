"""Wenqu's engine: parsing, search, reading and answering. It never imports Django."""
