"""What the bot needs from whoever stores a domain's documents."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from wenqu.parsing.passage import Passage
from wenqu.search.index import Index, Item

Span = tuple[int, int]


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

    @property
    def context(self) -> str:
        """What a person would have seen above the passage: the title and the nearest heading."""
        return f"{self.document.title} {self.passage.heading.rpartition(' > ')[2]}".strip()


def index_item(source: Source, questions: Sequence[str] = ()) -> Item:
    return Item(source.id, source.passage.text, source.context, tuple(questions))


@dataclass(frozen=True)
class Entry:
    """A published question and answer. `highlight` is the short answer's place in `source`."""

    id: int
    question: str
    answer: str
    similar: tuple[str, ...] = ()
    source: Source | None = None
    highlight: Span | None = None
    # The editor's English question and answer.
    translation: tuple[str, str] | None = None


def entry_item(entry: Entry) -> Item:
    return Item(
        entry.id, entry.question, questions=(*entry.similar, *(entry.translation or ())[:1])
    )


class Bank(Protocol):
    @property
    def index(self) -> Index:
        """Holds an `entry_item` for each published entry, grouped in any way."""

    def worded_as(self, question: str) -> Sequence[Entry]:
        """Those served now that are known, without a search, to have this very wording."""

    def entries(self, ids: Collection[int]) -> Sequence[Entry]:
        """Those that may be served now, in any order."""


class Library(Protocol):
    """The store is the truth: what `index` finds is only cited if `sources` still has it."""

    @property
    def index(self) -> Index:
        """Holds a group per document, by its id, and in it an item per passage, by its id."""

    @property
    def documents(self) -> Sequence[Document]:
        """Those that may be cited. Thousands should be a `Catalogue`."""

    def sources(self, ids: Collection[int]) -> Sequence[Source]:
        """The passages that still exist in those documents, in any order."""

    def clause(self, label: str, among: Collection[int] | None = None) -> Sequence[Source]:
        """The passages whose `clause` is `label`, in those documents or any, in reading order.

        Where dozens of documents have one, it may leave out the rest.
        """

    def labelled(self, document: Document, label: str) -> Sequence[Source]:
        """The document's clause, figure or table rows of that label, in reading order."""
