"""A domain's documents, in the shapes that the engine asks for."""

from collections.abc import Collection, Sequence

from django.db.models import QuerySet

# Before Python 3.12, the standard library's makes all threads take turns.
from django.utils.functional import cached_property

from apps.documents.models import Passage, Version
from apps.domains.models import Domain
from apps.insights.in_force import out_of_force
from apps.search.indexes import open_index
from wenqu.answering.library import Document, Source
from wenqu.parsing import passage as parsed
from wenqu.search.index import Index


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
        return list(self._documents.values())

    def sources(self, ids: Collection[int]) -> Sequence[Source]:
        return self._read(Passage.objects.citable(self._domain).filter(pk__in=ids))

    def clause(self, label: str) -> Sequence[Source]:
        return self._read(Passage.objects.citable(self._domain).filter(clause=label))

    def labelled(self, document: Document, label: str) -> Sequence[Source]:
        rows = Passage.objects.citable(self._domain).filter(version=document.id)
        return self._read(rows.labelled([label]))

    @cached_property
    def _documents(self) -> dict[int, Document]:
        versions = Version.objects.current().filter(domain=self._domain)
        if self._in_force_only:
            versions = versions.exclude(document__in=out_of_force())
        # Models for thousands of documents would take longer to make than an answer.
        rows = versions.order_by("document_id").values_list(
            "pk", "name", "title", "document__superseded_by"
        )
        return {pk: Document(pk, name, title, bool(later)) for pk, name, title, later in rows}

    def _read(self, rows: QuerySet[Passage]) -> list[Source]:
        known = self._documents
        return [as_source(row, known[row.version_id]) for row in rows if row.version_id in known]
