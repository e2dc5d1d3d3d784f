"""What a file holds: questions with their answers, triples, or neither, which is a document."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from wenqu import parsing
from wenqu.graph.files import RDF_SUFFIXES, Batch, read_entity_tables, read_rdf, read_triple_tables
from wenqu.sheets import reading
from wenqu.sheets.faq import Faq, read_faq
from wenqu.sheets.headers import Ambiguous, Layouts
from wenqu.sheets.preview import Preview, excerpt, previews
from wenqu.sheets.table import Table

SUFFIXES = (*reading.SUFFIXES, *reading.WORD_SUFFIXES, ".txt", *RDF_SUFFIXES)

Kind = Literal["", "faq", "triples", "document"]


@dataclass(frozen=True)
class Wish:
    """What the editor said that the file is. With `preview`, the columns are to be asked for."""

    kind: Kind = ""
    layouts: Layouts = field(default_factory=dict)
    preview: bool = False


@dataclass(frozen=True)
class Records:
    """With nothing `found`, the columns have to be chosen, and `doubt` may say why."""

    found: Faq | Batch | None
    doubt: Ambiguous | None = None
    previews: Sequence[Preview] = ()
    # The worksheets in their order, and by its place how each row that was left out begins.
    names: Sequence[str] = ("",)
    excerpts: dict[str, str] = field(default_factory=dict)


def read_records(data: bytes, suffix: str, language: str, wish: Wish) -> Records | None:
    """None for a document. Raises `UnreadableFile`, `BadSheet` or `BadRdf`."""
    if suffix in RDF_SUFFIXES:
        return Records(read_rdf(data, language))
    tables = reading.read_tables(data, suffix, language)
    if not any(table.rows for table in tables) and suffix in reading.SUFFIXES:
        raise parsing.UnreadableFile("empty", "The file has no rows.")
    may_be_document = suffix in parsing.SUFFIXES and not wish.kind and not wish.preview
    found, doubt = None, None
    try:
        found = None if wish.preview else _find(tables, language, wish, may_be_document)
    except Ambiguous as error:
        # In Word or text, a table that is not plainly records is part of a document.
        doubt = error if suffix in reading.SUFFIXES or wish.kind else None
    if may_be_document and not found and not doubt:
        return None
    refused = dict(found.refused) if found else {}
    excerpts = {
        place: excerpt(" | ".join(filter(None, row.cells)))
        for table in (tables if refused else ())
        for row in table.rows
        if (place := table.place(row)) in refused
    }
    names = [table.name for table in tables]
    return Records(found, doubt, previews(tables, language), names, excerpts)


def _find(
    tables: list[Table], language: str, wish: Wish, may_be_document: bool
) -> Faq | Batch | None:
    """Headers count for more than the look of the cells."""
    if wish.kind == "faq":
        return read_faq(tables, language, wish.layouts)
    if wish.layouts:
        return read_triple_tables(tables, language, wish.layouts)
    found = read_faq(tables, language, guess=False) or read_triple_tables(tables, language)
    if not found and wish.kind != "triples":
        found = read_faq(tables, language)
    if found or may_be_document:
        return found
    return read_entity_tables(tables, language, guess=wish.kind == "triples")
