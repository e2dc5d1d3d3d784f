"""Tables read as questions with their answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wenqu.packs import Pack
from wenqu.sheets.faq_columns import (
    ENGLISH,
    LONGEST_QUESTION,
    asks,
    by_cells,
    by_headers,
    faq_rules,
)
from wenqu.sheets.headers import (
    NO_HEADERS,
    Ambiguous,
    Headers,
    Layouts,
    chosen_headers,
    header_word,
    named_columns,
)
from wenqu.sheets.table import Row, Table

DETAILS = ("origin", "document", "evidence", *ENGLISH, "english_of")
Refusal = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Pair:
    """A row. `status` is draft, published or rejected, or empty if the sheet gives none.

    Only Wenqu's own exports have an `origin`, or an `english_of`: the earlier answer that an
    outdated English version was written for.
    """

    place: str
    question: str
    answer: str
    similar: tuple[str, ...] = ()
    status: str = ""
    origin: str = ""
    document: str = ""
    evidence: str = ""
    english_question: str = ""
    english_answer: str = ""
    english_of: str = ""


@dataclass(frozen=True)
class Faq:
    pairs: tuple[Pair, ...]
    # A row's place and why it was left out: no_headers, as_headers, ragged, formula or status.
    refused: tuple[Refusal, ...]


def read_faq(
    tables: Sequence[Table], language: str, layouts: Layouts | None = None, guess: bool = True
) -> Faq | None:
    """None if no table has questions and answers. Raises `Ambiguous`.

    Without `guess`, at least one table must have headers that say so, or a layout.
    """
    pack, tables = Pack(language), [table for table in tables if table.rows]
    found = [chosen_headers(table, layouts or {}) or by_headers(table, pack) for table in tables]
    if not guess and not any(found):
        return None
    read: list[Pair | Refusal] = []
    doubts = []
    for at, table in enumerate(tables):
        try:
            read += _read(table, found[at], pack) if found[at] else _guessed(table, pack)
        except Ambiguous as doubt:
            doubts.append(doubt)
            read.append((table.place(table.rows[0]), "no_headers"))
    pairs = tuple(item for item in read if isinstance(item, Pair))
    if pairs or any(found):
        return Faq(pairs, tuple(item for item in read if not isinstance(item, Pair)))
    if doubts:
        raise doubts[0]
    return None


def _guessed(table: Table, pack: Pack) -> Iterator[Pair | Refusal]:
    """A row that was only thought to be headers is reported, in case it was a pair."""
    headers = by_cells(table, pack)
    is_unsure = headers and not named_columns(headers.row, faq_rules(pack)["headers"], pack)
    if headers and is_unsure and headers.row.number > 0:
        yield table.place(headers.row), "as_headers"
    yield from _read(table, headers, pack)


def _read(table: Table, headers: Headers | None, pack: Pack) -> Iterator[Pair | Refusal]:
    if headers is None or not headers.columns.keys() >= {"question", "answer"}:
        yield table.place(table.rows[0]), "no_headers"
        return
    statuses = {
        word: name for name, line in faq_rules(pack)["statuses"].items() for word in line.split()
    }
    columns = headers.columns
    wordings = [n for role in ("question", "similar") for n in columns.get(role, [])]
    # A last column of other wordings may run on into columns with no header.
    last = max((n for n, cell in enumerate(headers.row.cells) if cell), default=0)
    runs_on = last in (*wordings[1:], *columns.get("index", []))
    needed = {*wordings, *(columns[role][0] for role in ("answer", *ENGLISH) if role in columns)}
    for row in _rejoined(table, headers, pack):
        status = headers.cell(row, "status")
        status = status and statuses.get(header_word(status, pack) or status, "?")
        if row.uncalculated & needed:
            yield table.place(row), "formula"
        elif table.is_delimited and headers.is_overrun(row) and not runs_on:
            yield table.place(row), "ragged"
        elif status == "?":
            yield table.place(row), "status"
        elif any(map(row.cell, [*wordings, *columns["answer"]])) or _says_something(row):
            extra = row.cells[last + 1 :] if runs_on else ()
            asked, answer = _texts(row, headers, [*map(row.cell, wordings)], extra, pack)
            # Azure gives such an answer only as a follow-up, so alone it may mislead.
            status = "draft" if headers.cell(row, "follow_up").lower() == "true" else status
            details = (headers.cell(row, role) for role in DETAILS)
            question, *similar = asked or [""]
            yield Pair(table.place(row), question, answer, tuple(similar), status, *details)


def _says_something(row: Row) -> bool:
    """A row that was numbered and left blank does not."""
    return any(cell and not cell.isdecimal() for cell in row.cells)


def _rejoined(table: Table, headers: Headers, pack: Pack) -> Iterator[Row]:
    """In RAGFlow's files, a line with no separator is the next line of the answer above."""
    is_bare = headers.row.number == NO_HEADERS and headers.columns["answer"] == [1]
    if not (table.is_delimited and is_bare):
        yield from headers.body
        return
    groups: list[list[Row]] = []
    for row in headers.body:
        follows = groups and len(groups[-1][0].cells) == 2 and len(row.cells) == 1
        if follows and not asks(row.cells[0], pack):
            groups[-1].append(row)
        else:
            groups.append([row])
    for first, *more in groups:
        answer = "\n".join(row.cells[-1] for row in (first, *more))
        yield replace(first, cells=(*first.cells[:-1], answer))


def _texts(
    row: Row, headers: Headers, asked: list[str], extra: Sequence[str], pack: Pack
) -> tuple[list[str], str]:
    """A cell can hold several wordings, and labels. What Wenqu exported is taken as it stands."""
    labels, answer = faq_rules(pack)["labels"], headers.cell(row, "answer")
    if "origin" in headers.columns:
        return _parts([*asked, *extra], "\n"), answer
    if "qna_id" in headers.columns:
        answer = answer.replace("\\n", "\n")
    if "index" in headers.columns:
        # FastGPT also lists pieces of the answer among its indexes.
        indexes = _parts([*map(row.cell, headers.columns["index"]), *extra], labels["separator"])
        kept = (part for part in indexes if len(part) <= LONGEST_QUESTION and part not in answer)
        extra = [_without(labels["numbering"], part) for part in kept]
    # MaxKB's questions are optional, and a section's title then stands for one.
    parts = _parts([*asked, *extra], labels["separator"])
    parts = parts or _parts([headers.cell(row, "title")], "\n")
    if parts and re.match(labels["question"], parts[0]):
        parts = [_without(labels["question"], part) for part in parts]
        answer = _without(labels["answer"], answer)
    return parts, answer


def _parts(cells: Sequence[str], separator: str) -> list[str]:
    return [part.strip() for cell in cells for part in re.split(separator, cell) if part.strip()]


def _without(label: str, text: str) -> str:
    found = re.match(label, text)
    return text[found.end() :] if found else text
