"""What the bot needs from whoever stores a domain's documents."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from wenqu.parsing.passage import Passage
from wenqu.search.index import Index


@dataclass(frozen=True)
class Document:
    id: int
    name: str
    title: str
    superseded: bool = False


@dataclass(frozen=True)
class Source:
    """A stored passage."""

    id: int
    document: Document
    passage: Passage


class Library(Protocol):
    """The store is the truth: what `index` finds is only cited if `sources` still has it."""

    @property
    def index(self) -> Index:
        """Holds a group per document, by its id, and in it an item per passage, by its id."""

    @property
    def documents(self) -> Sequence[Document]:
        """Those that may be cited."""

    def sources(self, ids: Collection[int]) -> Sequence[Source]:
        """The passages that still exist in those documents, in any order."""

    def clause(self, label: str) -> Sequence[Source]:
        """Every passage whose `clause` is `label`, in reading order."""
