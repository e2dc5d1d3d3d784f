"""Hard negatives: what the real search returns for a question, less whatever may answer it."""

import random
import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from wenqu.packs import Pack
from wenqu.search.index import Item
from wenqu.search.local import LocalIndex
from wenqu.training.corpus import Clause
from wenqu.training.labelled import NOWHERE, Labelled

# A question is searched in its own document and this many others: about one real domain.
OTHER_DOCUMENTS = 14
KEPT, NEAREST = 10, 3
# Another document's clause that shares this much of the right one is probably its local twin.
TWIN = 0.3
COPY = 0.85
UNIT = re.compile(r"[A-Za-z]+|[^ ]")


def likeness(one: str, other: str) -> float:
    """The share of the shorter text's pairs of characters, or Latin words, that the longer has."""
    a, b = (set(pairwise(UNIT.findall(text))) for text in (one, other))
    return len(a & b) / max(1, min(len(a), len(b)))


class Miner:
    def __init__(self, clauses: Sequence[Clause], folder: Path, pack: Pack) -> None:
        self._clauses: dict[int, Clause] = {}
        items = defaultdict(list)
        for clause in clauses:
            id_ = _group(clause.title) << 24 | zlib.crc32(clause.text.encode()) >> 8
            self._clauses[id_] = clause
            items[_group(clause.title)].append(Item(id_, clause.text, clause.context))
        stamps = {group: str(hash(tuple(i.id for i in own))) for group, own in items.items()}
        self._groups = sorted(items)
        self._index = LocalIndex(folder, pack)
        self._index.sync(lambda: stamps, items.__getitem__)

    def search(self, question: str, title: str = "") -> list[Clause]:
        groups = [_group(title), *random.Random(question).sample(self._groups, OTHER_DOCUMENTS)]
        return [self._clauses[hit.id] for hit in self._index.search(question, 2 * KEPT, groups)]

    def negatives(self, question: Labelled) -> list[Clause]:
        if question.kind == NOWHERE:
            found = self.search(question.formal, question.clause.title)
            return [clause for clause in found if clause.title == question.clause.title][:NEAREST]
        if not question.span:  # its writer saw only this clause, and another may answer it
            return [question.clause]
        found = self.search(question.wordings[-1], question.clause.title)
        return [clause for clause in found if not _may_answer(clause, question)][:KEPT]


def _may_answer(clause: Clause, question: Labelled) -> bool:
    right = question.clause
    if question.kind == "table" and clause.title == right.title:
        return clause == right
    alike = likeness(clause.text, right.text)
    if question.answer in clause.text and (
        alike > TWIN / 2 or len(UNIT.findall(question.answer)) > 8
    ):
        return True
    return alike > (COPY if clause.title == right.title else TWIN)


def _group(title: str) -> int:
    return zlib.crc32(title.encode())
