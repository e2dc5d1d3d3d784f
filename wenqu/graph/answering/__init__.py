"""Answers from a graph of triples."""

from wenqu.graph.answering.answer import answer_from_graph

__all__ = ["answer_from_graph"]
