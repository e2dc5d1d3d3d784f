"""A logical form: what SPARQL, S-expressions and sampled subgraphs all become."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wenqu.graph.triple import Triple

Operator = Literal["<", "<=", ">", ">=", "=", "!=", "contains"]
Aggregate = Literal["count", "sum", "avg"]


class QueryError(ValueError):
    """The query can't be read, run or worded. The message says why."""


@dataclass(frozen=True)
class Unknown:
    name: str


Node = str | Unknown
ANSWER = Unknown("x")


class Edge(NamedTuple):
    subject: Node
    relation: str
    object: Node


Edges = tuple[Edge, ...]


class Filter(NamedTuple):
    unknown: Unknown
    operator: Operator
    value: Node


class Extreme(NamedTuple):
    """Keeps the `places` answers with the largest or smallest value of `by`, and their ties."""

    by: Unknown
    largest: bool
    places: int = 1


@dataclass(frozen=True)
class Form:
    """All `edges` hold, and one group of `either`, and no group of `without`.

    `among` lists the names that the answer is chosen from, if it is not free.
    """

    edges: Edges
    answer: Unknown = ANSWER
    filters: tuple[Filter, ...] = ()
    either: tuple[Edges, ...] = ()
    without: tuple[Edges, ...] = ()
    among: tuple[str, ...] = ()
    extreme: Extreme | None = None
    aggregate: Aggregate | None = None

    @property
    def all_edges(self) -> Edges:
        return sum((*self.either, *self.without), self.edges)

    @property
    def relations(self) -> set[str]:
        return {edge.relation for edge in self.all_edges}

    @property
    def searches(self) -> bool:
        """Whether it looks for things by their properties, and so may miss some in the world."""
        reached = {edge.object for edge in self.all_edges}
        sought = [node for node in self.unknowns if node not in reached]
        return bool(sought) and not self.among

    @property
    def key(self) -> str:
        return hashlib.sha1(repr(self).encode()).hexdigest()

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(node for node in self._nodes() if isinstance(node, str)))

    @property
    def unknowns(self) -> list[Unknown]:
        """The answer comes first."""
        others = (node for node in self._nodes() if isinstance(node, Unknown))
        return list(dict.fromkeys([self.answer, *others]))

    def _nodes(self) -> Iterator[Node]:
        yield from self.among
        for edge in self.all_edges:
            yield from (edge.subject, edge.object)
        for condition in self.filters:
            yield from (condition.unknown, condition.value)


@dataclass(frozen=True)
class Subgraph:
    """A form instantiated in a graph. Of an aggregate, `answers` are what it was taken over.

    `kind` is that of the answers, where the rest of the graph shows it. `opening` is set for a
    bare list of triples whose question need not give all its names.
    """

    form: Form
    answers: tuple[str, ...]
    triples: tuple[Triple, ...] = ()
    total: str = ""
    shape: str = "query"
    kind: str = ""
    opening: str = ""


def one_hop(subject: Node, relation: str) -> Form:
    return Form((Edge(subject, relation, ANSWER),))


def atoms(form: Form) -> list[Edges]:
    """The atomic subgraphs: each compound node with its edges, and every other edge alone."""
    left, found = list(form.edges), []
    for node in form.unknowns[1:]:
        into = [edge for edge in left if edge.object == node]
        out = [edge for edge in left if edge.subject == node]
        if len(into) == 1 and len(out) > 1 and any(isinstance(e.object, Unknown) for e in out):
            found.append((*into, *out))
            left = [edge for edge in left if edge not in found[-1]]
    return found + [(edge,) for edge in sum(form.either, tuple(left))]
