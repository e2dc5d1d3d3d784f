"""Tables read as questions with their answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from wenqu.packs import Pack
from wenqu.sheets.headers import Headers, find_headers, header_word
from wenqu.sheets.table import Row, Table

# Azure's exports, which have this column, write a line break as a backslash and an n.
ESCAPED_BREAKS = "qnaid"


@dataclass(frozen=True)
class Pair:
    """A row. `status` is draft, published or rejected, or empty if the sheet gives none."""

    place: str
    question: str
    answer: str
    similar: tuple[str, ...] = ()
    status: str = ""
    origin: str = ""
    document: str = ""
    evidence: str = ""


@dataclass(frozen=True)
class Faq:
    pairs: tuple[Pair, ...]
    # A row's place and why it was left out: no_headers, ragged, formula or status.
    refused: tuple[tuple[str, str], ...]


def read_faq(tables: Sequence[Table], language: str) -> Faq | None:
    """None if no table has questions and answers."""
    pack = Pack(language)
    found = [(table, _headers(table, pack)) for table in tables if table.rows]
    if not any(headers for _, headers in found):
        return None
    read = [item for table, headers in found for item in _read(table, headers, pack)]
    pairs = tuple(item for item in read if isinstance(item, Pair))
    return Faq(pairs, tuple(item for item in read if not isinstance(item, Pair)))


def _rules(pack: Pack) -> Any:
    return pack.rules("sheets")["faq"]


def _headers(table: Table, pack: Pack) -> Headers | None:
    if headers := find_headers(table, _rules(pack)["headers"], ("question", "answer"), pack):
        return headers
    # With no headers, two columns are an FAQ only if the first plainly holds questions.
    label = _rules(pack)["labels"]["question"]
    asks = [r for r in table.rows if r.cell(0).endswith(("?", "？")) or re.match(label, r.cell(0))]
    pairs = [row for row in asks if row.cell(1) and not any(row.cells[2:])]
    if len(pairs) <= len(table.rows) / 2:
        return None
    body = table.rows[table.rows.index(asks[0]) :]
    return Headers(Row(0, ("question", "answer")), {"question": [0], "answer": [1]}, body)


def _read(table: Table, headers: Headers | None, pack: Pack) -> Iterator[Pair | tuple[str, str]]:
    if headers is None:
        yield table.place(table.rows[0]), "no_headers"
        return
    words = [header_word(cell, pack) for cell in headers.row.cells]
    width = max(column for column, cell in enumerate(headers.row.cells, 1) if cell)
    wordings = [*headers.columns["question"], *headers.columns.get("similar", [])]
    statuses = {w: name for name, line in _rules(pack)["statuses"].items() for w in line.split()}
    for row in headers.body:
        # A last column of other wordings may run on into columns with no header.
        extra = row.cells[width:] if width - 1 in wordings[1:] else ()
        asked, answer = [*map(row.cell, wordings), *extra], headers.cell(row, "answer")
        status = header_word(headers.cell(row, "status"), pack)
        if row.uncalculated & {*wordings, headers.columns["answer"][0]}:
            yield table.place(row), "formula"
        elif table.is_delimited and any(row.cells[len(headers.row.cells) :]) and not extra:
            yield table.place(row), "ragged"
        elif status and status not in statuses:
            yield table.place(row), "status"
        elif answer or any(asked):
            answer = answer.replace("\\n", "\n") if ESCAPED_BREAKS in words else answer
            details = [headers.cell(row, role) for role in ("origin", "document", "evidence")]
            questions, answer = _tidied(asked, answer, pack, is_export="origin" in headers.columns)
            question, *similar = questions or [""]
            status = statuses.get(status, "")
            yield Pair(table.place(row), question, answer, tuple(similar), status, *details)


def _tidied(asked: list[str], answer: str, pack: Pack, is_export: bool) -> tuple[list[str], str]:
    """A cell can hold several wordings, and labels. What Wenqu exported is taken as it stands."""
    labels = _rules(pack)["labels"]
    separator = "\n" if is_export else labels["separator"]
    parts = [part.strip() for cell in asked for part in re.split(separator, cell) if part.strip()]
    if parts and not is_export and re.match(labels["question"], parts[0]):
        parts = [_without(labels["question"], part) for part in parts]
        answer = _without(labels["answer"], answer)
    return parts, answer


def _without(label: str, text: str) -> str:
    found = re.match(label, text)
    return text[found.end() :] if found else text
