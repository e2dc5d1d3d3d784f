"""The model-labelled wordings of relations, and the public triples that give them names."""

import csv
import random
import re
import tomllib
import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from wenqu.graph.asking.names import is_verb, relation_name
from wenqu.graph.words import phrased
from wenqu.packs import Pack
from wenqu.text.phrases import listed
from wenqu.training.corpus import read_rows
from wenqu.training.labelled import LABELS

HELD_OUT_EVERY = 30
# The relation and its object's class, as a labelled wording refers to them.
OWN_FIELD = re.compile(r"\{[rn](?::[\w:]+)?\}")


@cache
def shapes_of(pack: Pack) -> dict[str, Any]:
    return tomllib.loads((LABELS / pack.language / "graph" / "shapes.toml").read_text("utf-8"))


def read_part(data: Path, name: str, held_out: bool) -> list[dict[str, Any]]:
    """A part of each training set is kept back to read misses on; of KgCLUE, whole relations."""
    field = "relation" if "kgclue" in name else "id"
    rows = read_rows(data / f"{name}.jsonl.gz")
    return [r for r in rows if (zlib.crc32(r[field].encode()) % HELD_OUT_EVERY == 0) == held_out]


@dataclass(frozen=True)
class Relation:
    """`subject` and `object` are classes. `phrase` names the object, or compares it: more/less."""

    name: str
    subject: str
    object: str
    sentence: str
    phrase: str
    question: str

    @property
    def ordered(self) -> bool:
        return "/" in self.phrase


class GraphLabels:
    def __init__(self, data: Path, pack: Pack, chance: random.Random) -> None:
        self._folder = LABELS / pack.language / "graph"
        self._chance, self.shapes = chance, shapes_of(pack)
        sets = self.shapes["sets"]["triples"]
        self.triples = [row for name in sets for row in read_part(data, name, False)]
        rows = self._table("relations.tsv")
        self.relations = [each for name, row in rows for each in _relations(name, row, pack)]
        self.sentences = {name: row["sentence"] for name, row in self._table("sentences.tsv")}
        self.by_relation = defaultdict(list)
        for row in self.triples:
            self.by_relation[relation_name(row["relation"], pack)].append(row)
        self._names = {name: self._members(entry) for name, entry in self.shapes["classes"].items()}
        classed = {name for names in self._names.values() for name in names}
        self.unclassed = [
            row
            for row in self.triples
            if row["subject"] not in classed
            and re.fullmatch(self.shapes["plain_relation"], row["relation"])
            and row["relation"] in row["question"]
            and not is_verb(row["relation"], pack)
        ]

    def peers(self, row: dict[str, Any]) -> list[dict[str, Any]]:
        """It, and up to two more rows of its relation."""
        own = self.by_relation[row["relation"]]
        return [row, *self._chance.sample(own, min(2, len(own) - 1))]

    def name(self, class_: str) -> str:
        return self._chance.choice(self._names[class_])

    def value(self, relation: Relation) -> str:
        if relation.object:
            return self.name(relation.object)
        return str(
            self._chance.choice(self.by_relation.get(relation.name) or self.triples)["object"]
        )

    def _members(self, entry: dict[str, Any]) -> list[str]:
        stems = listed(self.shapes.get("stems", "*"))
        names = [name.replace("*", s) for s in stems for name in listed(entry.get("names", ""))]
        if "from" in entry or "like" in entry:
            chosen = [r for name in entry.get("from", "").split() for r in self.by_relation[name]]
            subjects = sorted({row["subject"] for row in chosen or self.triples})
            names = names * 10 + [s for s in subjects if re.search(entry.get("like", ""), s)]
        return list(names)

    def _table(self, name: str) -> list[tuple[str, dict[str, str]]]:
        with (self._folder / name).open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        return [(relation, row) for row in rows for relation in listed(row.pop("relations"))]


def _relations(name: str, row: dict[str, str], pack: Pack) -> list[Relation]:
    """One for each class of subject and of object that the row lists."""

    def own(text: str, noun: str) -> str:
        return OWN_FIELD.sub(lambda field: phrased(field[0], pack, r=name, n=noun), text)

    return [
        Relation(name, s, o, *(own(row[key], o) for key in ("sentence", "phrase", "question")))
        for s, o in product(row["subject"].split(), row["object"].split() or [""])
    ]
