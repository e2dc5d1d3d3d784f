"""Triples from files: sheets of three columns, entity tables, N-Triples and Turtle."""

from wenqu.graph.files.batch import Batch
from wenqu.graph.files.rdf import RDF_SUFFIXES, BadRdf, read_rdf
from wenqu.graph.files.tables import read_entity_tables, read_triple_tables

__all__ = [
    "RDF_SUFFIXES",
    "BadRdf",
    "Batch",
    "read_entity_tables",
    "read_rdf",
    "read_triple_tables",
]
