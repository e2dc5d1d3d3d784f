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

    def is_right(self, reply: Reply | None) -> bool:
        if reply is None or not reply.answered:
            return not self.answers
        return _pieces([reply.short_answer]) == _pieces(self.answers)


def _pieces(texts: Sequence[str]) -> set[str]:
    return {piece.strip() for text in texts for piece in re.split("、", text)}


def labelled_cases(name: str) -> Iterator[Case]:
    with (LABELS / f"{name}.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            answers = tuple((row["answer"] or "").split())
            yield Case(row["kind"], row["question"], _graph(row["graph"]), answers)


@cache
def _graph(name: str) -> Graph:
    path = STARTER if name == "starter" else LABELS / f"{name}.csv"
    batch = read_triple_tables(read_tables(path.read_bytes(), ".csv", "zh"), "zh")
    assert batch
    return MemoryGraph(batch.triples, PACK)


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


def one_hop_cases(rows: Sequence[dict[str, Any]]) -> tuple[list[Case], list[Case]]:
    """Each question of one graph of all the rows, and of one with only the other relations."""
    own, others = with_other_relations(rows)
    whole, lacking = MemoryGraph(own + others, PACK), MemoryGraph(others, PACK)
    return (
        [Case("one-hop", row["question"], whole, (row["object"],)) for row in rows],
        [Case("none", row["question"], lacking) for row in rows],
    )
