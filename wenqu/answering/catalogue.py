"""A library's documents, with the tables that spare a question from going through all of them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from pathlib import PurePosixPath
from typing import Any, TypeVar

from wenqu.answering.library import Document

Table = TypeVar("Table")
Key = TypeVar("Key")


class Catalogue(list[Document]):
    """Never changed: a library keeps one for as long as its documents stay the same."""

    def __init__(self, documents: Iterable[Document]) -> None:
        super().__init__(documents)
        self.tables: dict[Hashable, Any] = {}


def catalogued(make: Callable[..., Table]) -> Callable[..., Table]:
    """For a function of documents and hashable values: a `Catalogue` keeps its result."""

    @wraps(make)
    def table(documents: Sequence[Document], *values: Hashable) -> Table:
        tables = documents.tables if isinstance(documents, Catalogue) else {}
        if (key := (make, *values)) not in tables:
            tables[key] = make(documents, *values)
        made: Table = tables[key]
        return made

    return table


def filed(
    documents: Sequence[Document], keys_of: Callable[[Document], Iterable[Key]]
) -> dict[Key, list[Document]]:
    """The documents under each of their keys."""
    table = defaultdict(list)
    for document in documents:
        for key in dict.fromkeys(keys_of(document)):
            table[key].append(document)
    return dict(table)


@catalogued
def by_id(documents: Sequence[Document]) -> dict[int, Document]:
    return {document.id: document for document in documents}


def titled(ending: str, documents: Sequence[Document]) -> list[Document]:
    """Those whose title, or whose file's name, ends so."""
    return [document for title, document in _titles(documents) if title.endswith(ending)]


@catalogued
def _titles(documents: Sequence[Document]) -> list[tuple[str, Document]]:
    return [(title, d) for d in documents for title in {d.title, PurePosixPath(d.name).stem}]
