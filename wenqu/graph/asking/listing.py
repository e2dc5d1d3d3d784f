"""A bare list of triples as a form that keeps every name but the answers'.

Such a list does not say which names its question gives and which it only passes through.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from wenqu.graph.asking.form import ANSWER, Edge, Form, Node, Subgraph
from wenqu.graph.asking.names import relation_name
from wenqu.packs import Pack

UNNAMED = "_:"
MOST_EDGES, MOST_NAMES, MOST_ALIKE = 9, 8, 2

Fact = tuple[str, str, str]


def listed_form(facts: Sequence[Fact], answers: Collection[str], pack: Pack) -> Form:
    """The conditions come first, then the edges of the answer."""

    def node(name: str) -> Node:
        return ANSWER if name in answers else name

    edges = [Edge(node(s), relation_name(r, pack), node(o)) for s, r, o in bridged(facts)]
    kept = _few(list(dict.fromkeys(edge for edge in edges if edge.subject != edge.object)))
    return Form(tuple(sorted(kept, key=lambda edge: (ANSWER in edge, edge.relation))))


def bridged(facts: Sequence[Fact]) -> list[Fact]:
    """What holds of an unnamed node is said of those that lead to it."""
    named = [(s, r, o) for s, r, o in facts if not o.startswith(UNNAMED)]
    leads = [(s, o) for s, _, o in facts if not s.startswith(UNNAMED) and o.startswith(UNNAMED)]
    return [
        (start, relation, object_)
        for subject, relation, object_ in named
        for start in [s for s, end in leads if end == subject] or [subject]
        if not start.startswith(UNNAMED)
    ]


def recased(question: str, subgraph: Subgraph) -> str:
    """The writer words a list in lower case. The words of its names get their capitals back."""
    names = " ".join([*subgraph.form.names, *subgraph.answers])
    common = set(re.findall(r"\w+", " ".join(subgraph.form.relations)))
    cased = {word.lower(): word for word in re.findall(r"\w{4,}", names) if word[0].isupper()}
    text = re.sub(r"\w+", lambda w: w[0] if w[0] in common else cased.get(w[0], w[0]), question)
    return text[:1].upper() + text[1:]


def _few(edges: list[Edge]) -> list[Edge]:
    """Of a long list, one edge of each relation before a second of any, the answer's first."""
    seen: Counter[str] = Counter()
    turns = {}
    for edge in sorted(edges, key=lambda edge: ANSWER not in edge):
        turns[edge] = seen[edge.relation]
        seen[edge.relation] += 1
    kept: list[Edge] = []
    for edge in sorted(turns, key=turns.__getitem__):
        if turns[edge] <= MOST_ALIKE and len(Form((*kept, edge)).names) <= MOST_NAMES:
            kept.append(edge)
    return kept[:MOST_EDGES]
