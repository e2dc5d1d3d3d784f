"""The facts that a pack ships, so that a site knows some before ConceptNet is loaded."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from wenqu.knowledge.facts import Fact, MemoryKnowledge
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.phrases import listed


@cache
def starter_facts(pack: Pack) -> tuple[Fact, ...]:
    files = sorted(pack.folder.glob("facts_*.txt"))
    return tuple(dict.fromkeys(fact for file in files for fact in _facts_in(file, pack)))


@cache
def starter_knowledge(pack: Pack) -> MemoryKnowledge:
    return MemoryKnowledge(starter_facts(pack))


def _facts_in(file: Path, pack: Pack) -> Iterator[Fact]:
    """Under each `[Relation]`, a line is `end: start start …`."""
    relation = ""
    for line in file.read_text("utf-8").splitlines():
        if line.startswith("["):
            relation = line.strip("[]")
        elif line and not line.startswith("#"):
            end, starts = fold(line, pack).split(":")
            yield from (Fact(start, relation, end) for start in listed(starts))
