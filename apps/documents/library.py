"""A domain's documents, in the shapes that the engine asks for."""

from collections.abc import Collection, Sequence

from django.db.models import QuerySet

# Before Python 3.12, the standard library's makes all threads take turns.
from django.utils.functional import cached_property

from apps.documents.models import Passage, Version
from apps.documents.shelf import Shelf, shelf_of
from apps.domains.models import Domain
from apps.search.indexes import open_index
from wenqu.answering.catalogue import by_id
from wenqu.answering.library import Document, Source
from wenqu.parsing import passage as parsed
from wenqu.search.index import Index

# Thousands of documents may have a 第十条. No more are read, or offered as choices, than these.
MOST_HOLDERS = 40


def index_of(domain: Domain) -> Index:
    return open_index(domain.index_folder.name, domain.language)


def as_document(version: Version) -> Document:
    superseded = bool(version.document and version.document.superseded_by_id)
    return Document(version.pk, version.name, version.title, superseded)


def as_source(row: Passage, document: Document) -> Source:
    return Source(row.pk, document, as_parsed(row))


def as_parsed(row: Passage) -> parsed.Passage:
    return parsed.Passage(
        *(row.text, row.heading, row.clause, row.page, row.is_row, row.is_ocr, row.notes),
        formulas=tuple(parsed.Formula(*formula) for formula in row.formulas),
        figures=tuple(parsed.Figure(b"", width, height) for _, width, height in row.figures),
    )


class DomainLibrary:
    """Made for one question: it reads the list of documents once."""

    def __init__(self, domain: Domain, in_force_only: bool = False) -> None:
        self._domain = domain
        self._in_force_only = in_force_only

    @property
    def index(self) -> Index:
        return index_of(self._domain)

    @property
    def documents(self) -> Sequence[Document]:
        return self._shelf.documents

    def sources(self, ids: Collection[int]) -> Sequence[Source]:
        return self._read(Passage.objects.filter(pk__in=ids))

    def clause(self, label: str, among: Collection[int] | None = None) -> Sequence[Source]:
        """From the first `MOST_HOLDERS` documents that have it, superseded ones coming last."""
        rows, known = Passage.objects.filter(clause=label), by_id(self.documents)
        among = known.keys() if among is None else known.keys() & among
        if len(among) > MOST_HOLDERS:
            own = rows.filter(version__domain=self._domain)
            having = among & set(own.values_list("version", flat=True))
            holders = [document for document in self.documents if document.id in having]
            among = {d.id for d in sorted(holders, key=lambda d: d.superseded)[:MOST_HOLDERS]}
        return self._read(rows.filter(version__in=among))

    def labelled(self, document: Document, label: str) -> Sequence[Source]:
        return self._read(
            Passage.objects.get_queryset().labelled([label]).filter(version=document.id)
        )

    @cached_property
    def _shelf(self) -> Shelf:
        return shelf_of(self._domain.pk, self._in_force_only)

    def _read(self, rows: QuerySet[Passage]) -> list[Source]:
        """In reading order. The shelf keeps it to the domain, so no query plan starts there."""
        known = by_id(self.documents)
        current = rows.filter(version__is_current=True).order_by("version__document_id", "position")
        return [as_source(r, known[r.version_id]) for r in current if r.version_id in known]
