"""The model-labelled wordings of relations, and the public triples that give them names."""

import csv
import random
import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wenqu.graph.asking.names import relation_name
from wenqu.packs import Pack
from wenqu.training.corpus import read_rows
from wenqu.training.labelled import LABELS

TRIPLE_SETS = ("triples/kgclue.train", "triples/nlpcc2016.train")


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
        self._chance = chance
        self.shapes = tomllib.loads((self._folder / "shapes.toml").read_text("utf-8"))
        self.triples = [r for name in TRIPLE_SETS for r in read_rows(data / f"{name}.jsonl.gz")]
        self.relations = [
            Relation(name, **{key: text.replace("{r}", name) for key, text in row.items()})
            for name, row in self._table("relations.tsv")
        ]
        self.sentences = {name: row["sentence"] for name, row in self._table("sentences.tsv")}
        self.by_relation = defaultdict(list)
        for row in self.triples:
            self.by_relation[relation_name(row["relation"], pack)].append(row)
        self._names = {name: self._members(entry) for name, entry in self.shapes["classes"].items()}

    def name(self, class_: str) -> str:
        return self._chance.choice(self._names[class_])

    def value(self, relation: Relation) -> str:
        if relation.object:
            return self.name(relation.object)
        return str(self._chance.choice(self.by_relation.get(relation.name) or self.triples)["object"])

    def _members(self, entry: dict[str, Any]) -> list[str]:
        names = entry.get("names", "").split()
        if "from" in entry or "like" in entry:
            chosen = [r for name in entry.get("from", "").split() for r in self.by_relation[name]]
            subjects = sorted({row["subject"] for row in chosen or self.triples})
            names = names * 10 + [s for s in subjects if re.search(entry.get("like", ""), s)]
        return list(names)

    def _table(self, name: str) -> list[tuple[str, dict[str, str]]]:
        with (self._folder / name).open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        return [(relation, row) for row in rows for relation in row.pop("relations").split()]
