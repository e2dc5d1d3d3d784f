"""A fact, and what the bot needs from whoever stores them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

Origin = Literal["pack", "conceptnet", "editor"]


@dataclass(frozen=True)
class Fact:
    """`start` and `end` are folded. `relation` is ConceptNet's name for it, such as IsA."""

    start: str
    relation: str
    end: str
    origin: Origin = field(default="pack", compare=False)


class Knowledge(Protocol):
    def about(self, words: Collection[str]) -> Sequence[Fact]:
        """The facts that start at any of these folded words."""


class MemoryKnowledge:
    def __init__(self, facts: Iterable[Fact]) -> None:
        self._by_start: dict[str, list[Fact]] = {}
        for fact in dict.fromkeys(facts):
            self._by_start.setdefault(fact.start, []).append(fact)

    def about(self, words: Collection[str]) -> Sequence[Fact]:
        return [fact for word in sorted(words) for fact in self._by_start.get(word, ())]
