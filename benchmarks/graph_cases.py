"""The questions that graph answering is measured and calibrated on."""

import csv
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from wenqu.answering.reply import Reply
from wenqu.graph.files import read_triple_tables
from wenqu.graph.memory import MemoryGraph
from wenqu.graph.store import Graph
from wenqu.graph.triple import Triple
from wenqu.packs import Pack
from wenqu.sheets import read_tables
from wenqu.text.phrases import listed

PACK = Pack("zh")
LABELS = Path(__file__).parent / "graph_labels"
STARTER = LABELS.parents[1] / "apps/chat/starters/demo-overseas-chinese/华侨华人常识（演示）.csv"
OTHER_RELATIONS = 6


@dataclass(frozen=True)
class Case:
    """With no `answers`, it is right to decline."""

    kind: str
    question: str
    graph: Graph
    answers: tuple[str, ...] = ()
    pack: Pack = PACK

    def is_right(self, reply: Reply | None) -> bool:
        if reply is None or not reply.answered:
            return not self.answers
        return self._pieces([reply.short_answer]) == self._pieces(self.answers)

    def _pieces(self, texts: Sequence[str]) -> set[str]:
        wording = self.pack.rules("graph_answering")["wording"]
        between = f"{wording['between_values']}|{wording['before_last']}"
        return {piece.strip() for text in texts for piece in re.split(between, text)}


def labelled_cases(name: str, pack: Pack) -> Iterator[Case]:
    with (LABELS / pack.language / f"{name}.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            answers = tuple(listed(row["answer"] or ""))
            yield Case(row["kind"], row["question"], _graph(row["graph"], pack), answers, pack)


def labelled_triples(name: str, pack: Pack) -> list[Triple]:
    path = STARTER if name == "starter" else LABELS / pack.language / f"{name}.csv"
    batch = read_triple_tables(read_tables(path.read_bytes(), ".csv", pack.language), pack.language)
    assert batch
    return list(batch.triples)


@cache
def _graph(name: str, pack: Pack) -> Graph:
    return MemoryGraph(labelled_triples(name, pack), pack)


def with_other_relations(rows: Sequence[dict[str, Any]]) -> tuple[list[Triple], list[Triple]]:
    """The rows' triples, and for each subject six of relations that none of its rows has."""
    draw = random.Random(0)
    own = [Triple(row["subject"], row["relation"], row["object"]) for row in rows]
    values: dict[str, list[str]] = {}
    taken: dict[str, set[str]] = {}
    for triple in own:
        values.setdefault(triple.relation, []).append(triple.object)
        taken.setdefault(triple.subject, set()).add(triple.relation)
    others = [
        Triple(subject, relation, draw.choice(values[relation]))
        for subject, relations in taken.items()
        for relation in draw.sample(sorted(values.keys() - relations), OTHER_RELATIONS)
    ]
    return own, others


def one_hop_cases(
    rows: Sequence[dict[str, Any]], pack: Pack = PACK
) -> tuple[list[Case], list[Case]]:
    """Each question of one graph of all the rows, and of one with only the other relations."""
    own, others = with_other_relations(rows)
    whole, lacking = MemoryGraph(own + others, pack), MemoryGraph(others, pack)
    return (
        [Case("one-hop", row["question"], whole, (row["object"],), pack) for row in rows],
        [Case("none", row["question"], lacking, (), pack) for row in rows],
    )
