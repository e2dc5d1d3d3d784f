"""The wordings that the pack ships; `wenqu.training.graph_wordings` learns them."""

import json
from dataclasses import dataclass, field
from functools import cache

from wenqu.packs import Pack

FILE = "graph_wordings.json"


@dataclass(frozen=True)
class Shipped:
    """`templates` (from triples), `forms` (from queries) and `lists` (from bare lists of triples)
    go from a signature to each wording's share of the questions seen. The others go by relation.
    """

    templates: dict[str, dict[str, float]]
    forms: dict[str, dict[str, float]]
    sentences: dict[str, str]
    phrases: dict[str, str]
    comparisons: dict[str, str]
    nouns: list[str]
    lists: dict[str, dict[str, float]] = field(default_factory=dict)
    # How people ask for a relation's object, and what they say of its subject.
    askings: dict[str, list[list[str]]] = field(default_factory=dict)


@cache
def shipped(pack: Pack) -> Shipped:
    return Shipped(**json.loads((pack.folder / FILE).read_text("utf-8")))
