"""A library and a bank that need no database, for using the engine by itself."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from pathlib import Path

from wenqu.answering.catalogue import Catalogue
from wenqu.answering.library import Document, Entry, Source, entry_item, index_item
from wenqu.parsing.conventions import conventions
from wenqu.parsing.passage import ParsedDocument, Passage
from wenqu.parsing.references import anchor
from wenqu.search.index import Index, Item
from wenqu.search.local import open_index


class MemoryLibrary:
    """`parsed` is keyed by file name. The index is kept in `folder`, and reused where it can be."""

    def __init__(
        self,
        parsed: Mapping[str, ParsedDocument],
        folder: Path,
        language: str,
        superseded: Collection[str] = (),
    ) -> None:
        self.index = open_index(folder, language)
        self._rules = conventions(language)
        self.documents = Catalogue(
            Document(id_, name, document.title, name in superseded)
            for id_, (name, document) in enumerate(parsed.items())
        )
        ids = count()
        self.all = [
            Source(next(ids), document, passage)
            for document in self.documents
            for passage in parsed[document.name].passages
        ]
        self.widen({})

    def widen(self, questions: Mapping[int, Sequence[str]]) -> None:
        """Indexes each passage, by its id, with questions that it answers."""
        groups: dict[int, list[Item]] = {document.id: [] for document in self.documents}
        for source in self.all:
            groups[source.document.id].append(index_item(source, questions.get(source.id, ())))
        _fill(self.index, groups)

    def sources(self, ids: Collection[int]) -> Sequence[Source]:
        return [self.all[id_] for id_ in ids]

    def clause(self, label: str, among: Collection[int] | None = None) -> Sequence[Source]:
        found = (source for source in self.all if source.passage.clause == label)
        return [source for source in found if among is None or source.document.id in among]

    def labelled(self, document: Document, label: str) -> Sequence[Source]:
        def is_meant(passage: Passage) -> bool:
            return label in (anchor(passage, self._rules), not passage.is_row and passage.clause)

        return [s for s in self.all if s.document == document and is_meant(s.passage)]


class MemoryBank:
    def __init__(self, entries: Sequence[Entry], folder: Path, language: str) -> None:
        self.index = open_index(folder, language)
        self._entries = {entry.id: entry for entry in entries}
        self._worded = {w: e for e in entries for w in (*e.similar, e.question)}
        _fill(self.index, {0: [entry_item(entry) for entry in entries]})

    def worded_as(self, question: str) -> Sequence[Entry]:
        return [self._worded[question]] if question in self._worded else []

    def entries(self, ids: Collection[int]) -> Sequence[Entry]:
        return [self._entries[id_] for id_ in ids]


def _fill(index: Index, groups: Mapping[int, Sequence[Item]]) -> None:
    stamps = {g: hashlib.sha1(repr(items).encode()).hexdigest() for g, items in groups.items()}
    index.sync(lambda: stamps, groups.__getitem__)
