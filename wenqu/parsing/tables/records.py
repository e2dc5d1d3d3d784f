"""Which cells of a table name things, and which are the things named."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, takewhile

from wenqu.parsing.blocks import Cell, Row, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.tables.grid import distinct, squeezed, texts
from wenqu.parsing.tables.headers import column_names, header_depth, unwrapped
from wenqu.parsing.tables.shapes import Record, Records, reshaped


def records_of(table: Table, rules: Conventions) -> Iterator[Records]:
    used = [i for i, column in enumerate(zip(*table.rows, strict=True)) if texts(column)]
    rows = _with_corner([tuple(row[i] for i in used) for row in table.rows], rules)
    pages = table.pages or (None,) * len(rows)
    if _lists_particulars(rows, rules):
        yield from (_particulars(row, page, rules) for row, page in zip(rows, pages, strict=True))
        return
    for start, end in pairwise([0, *_new_headers(rows, rules), len(rows)]):
        part = rows[start:end]
        header = part[: header_depth(part, rules)]
        if body := _body(part, len(header), pages[start:end], table.knows_merges):
            yield reshaped(Records(column_names(header, rules), body), header, rules)
        else:
            yield Records([()] * len(used), [Record(row, pages[start]) for row in part])


def _lists_particulars(rows: list[Row], rules: Conventions) -> bool:
    """Labels down the left with a value beside each, as in a service guide: there is no header."""

    def is_label(cell: Cell) -> bool:
        return bool(rules.particular.match(unwrapped(cell.text, rules)))

    top = distinct(rows[0])
    if len(top) not in (2, 4) or not all(map(is_label, top[::2])) or not top[1].text:
        return False
    if is_label(top[1]) or rules.column_word.match(top[1].text):
        return False
    return 2 * sum(is_label(row[0]) for row in rows[1:]) >= len(rows) - 1


def _particulars(row: Row, page: int | None, rules: Conventions) -> Records:
    cells = distinct(row)
    labels, values = cells[::2], cells[1::2]
    if len(labels) != len(values) or not all(cell.text for cell in values):
        return Records([()] * len(row), [Record(row, page)])
    names = [(unwrapped(label.text, rules).rstrip("：:"),) for label in labels]
    return Records(list(names), [Record(tuple(values), page)])


def _new_headers(rows: list[Row], rules: Conventions) -> Iterator[int]:
    """Where the corner cell comes again over other columns, the table starts afresh."""
    corners = [unicodedata.normalize("NFKC", "".join(row[0].text.split())) for row in rows]
    for index in range(header_depth(rows, rules) + 1, len(rows) - 1):
        is_corner = corners[index] == corners[0] != corners[index - 1]
        if is_corner and corners[0] and squeezed(rows[index]) != squeezed(rows[0]):
            yield index


def _with_corner(rows: list[Row], rules: Conventions) -> list[Row]:
    """OCR drops a diagonally split corner cell, which leaves the header one column too far left."""
    header = list(takewhile(lambda row: not row[-1].text, rows))
    body = rows[len(header) :]
    if not 0 < len(header) <= 2 or not body or not all(cell.text for cell in body[0]):
        return rows
    if len(header[-1]) < 3 or not all(rules.quantity.match(c.text) for c in header[-1][:-1]):
        return rows
    spread: Iterator[Iterator[Cell]] = (
        accumulate(row[:-1], lambda left, cell: cell if cell.text else left) for row in header
    )
    return [*((Cell(""), *row) for row in spread), *body]


def _body(
    rows: list[Row], depth: int, pages: Sequence[int | None], knows_merges: bool
) -> list[Record]:
    """The rows under the header, less its repeats, each with the section row above it."""
    header = [squeezed(row) for row in rows[:depth]]
    spanning = [len(row) > 1 and len({cell.text for cell in row}) == 1 for row in rows]
    records, section = [], ""
    for index, row in enumerate(rows[depth:], depth):
        if squeezed(row) in header:
            continue
        page = pages[index]
        is_merged = row[0] is row[-1] if knows_merges else len(row) > 2
        if not (spanning[index] and is_merged):
            records.append(Record(row, page, section))
        elif index + 1 < len(rows) and not spanning[index + 1]:
            section = row[0].text
        else:
            records.append(Record(row, page))
    return records
