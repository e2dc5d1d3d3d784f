"""Tables folded, stacked or laid sideways to save paper, put back to one record a row."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile

from wenqu.parsing.blocks import Cell, Row, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.tables.grid import squeezed, texts
from wenqu.parsing.tables.headers import Name, column_names, header_depth, stub_width, unwrapped

# With more rows than this, a header of numbers is more likely one axis of a matrix.
MOST_SIDEWAYS_ROWS = 3
_NUMBERS = re.compile(r"(?:[\d.]+|-)(?:\s+(?:[\d.]+|-))+")
_GROUPED_DIGITS = re.compile(r"\d{1,3}(?: \d{3})+(?:\.\d+)?|\d+\.\d{3}(?: \d{1,3})+")


@dataclass(frozen=True)
class Record:
    cells: Row
    page: int | None
    section: str = ""


@dataclass(frozen=True)
class Records:
    names: list[Name]
    records: list[Record]


def records_of(table: Table, rules: Conventions) -> Records:
    used = [i for i, column in enumerate(zip(*table.rows, strict=True)) if texts(column)]
    rows = _with_corner([tuple(row[i] for i in used) for row in table.rows], rules)
    depth = header_depth(rows, rules)
    names = column_names(rows[:depth], rules)
    body = _body(rows, depth, table)
    if not body:
        return Records([()] * len(used), [Record(row, table.page) for row in rows])
    shaped = _unfolded(Records(names, [part for record in body for part in _unstacked(record)]))
    return _upright(shaped, rows[:depth], rules)


def _with_corner(rows: list[Row], rules: Conventions) -> list[Row]:
    """OCR drops a diagonally split corner cell, which leaves the header one column too far left."""
    header = list(takewhile(lambda row: not row[-1].text, rows))
    body = rows[len(header) :]
    if not 0 < len(header) <= 2 or not body or not all(cell.text for cell in body[0]):
        return rows
    if len(header[-1]) < 3 or not all(rules.quantity.match(c.text) for c in header[-1][:-1]):
        return rows
    spread = (
        accumulate(row[:-1], lambda left, cell: cell if cell.text else left) for row in header
    )
    return [*((Cell(""), *row) for row in spread), *body]


def _body(rows: list[Row], depth: int, table: Table) -> list[Record]:
    """The rows under the header, less its repeats, each with the section row above it."""
    header = [squeezed(row) for row in rows[:depth]]
    spanning = [len(row) > 1 and len({cell.text for cell in row}) == 1 for row in rows]
    records, section = [], ""
    for index, row in enumerate(rows[depth:], depth):
        if squeezed(row) in header:
            continue
        page = table.pages[index] if table.pages else None
        is_merged = row[0] is row[-1] if table.knows_merges else len(row) > 2
        if not (spanning[index] and is_merged):
            records.append(Record(row, page, section))
        elif index + 1 < len(rows) and not spanning[index + 1]:
            section = row[0].text
        else:
            records.append(Record(row, page))
    return records


def _unstacked(record: Record) -> list[Record]:
    """Splits a row whose cells each hold several lines: "flat stepped | 0.65 0.75"."""
    parts = [cell.text.split() for cell in record.cells]
    counts = [len(words) for words in parts if len(words) > 1]
    stacked = [cell.text for cell in record.cells if _NUMBERS.fullmatch(cell.text)]
    if len(counts) < 2 or len(set(counts)) > 1 or not stacked:
        return [record]
    if any(_GROUPED_DIGITS.fullmatch(text) for text in stacked):
        return [record]
    lines = {cell: words for cell, words in zip(record.cells, parts, strict=True) if words[1:]}
    split = [{cell: Cell(words[i]) for cell, words in lines.items()} for i in range(counts[0])]
    return [replace(record, cells=tuple(new.get(c, c) for c in record.cells)) for new in split]


def _unfolded(table: Records) -> Records:
    """A long, narrow table is printed as several side by side, each under the same header."""
    names = table.names
    width = next((i for i, name in enumerate(names) if i > 1 and name == names[0]), 0)
    if not width or names[1] == names[0] or names != names[:width] * (len(names) // width):
        return table
    records = [
        replace(record, cells=record.cells[start : start + width])
        for start in range(0, len(names), width)
        for record in table.records
    ]
    return Records(names[:width], records)


def _upright(table: Records, header: list[Row], rules: Conventions) -> Records:
    """Where the header holds values ("diameter | 16 | 18"), its first cell is their name."""
    stub = stub_width(header[0])
    values = [cell.text for cell in header[0][stub:]]
    if len(table.names) != len(header[0]) or len(values) < 2 or not header[0][0].text:
        return table
    labels = [record.cells[0].text for record in table.records]
    if not all(map(rules.quantity.match, values)) or any(map(rules.quantity.match, labels)):
        return table
    if stub > 1:
        corner = [unwrapped(row[0].text, rules) for row in header]
        names = [
            tuple(part for pair in zip(corner, name, strict=False) for part in pair)
            for name in table.names[stub:]
        ]
        return Records([*[()] * stub, *names], table.records)
    if len(header) > 1 or len(labels) > MOST_SIDEWAYS_ROWS:
        return table
    columns = list(zip(header[0], *(record.cells for record in table.records), strict=True))
    names = [(unwrapped(cell.text, rules),) for cell in columns[0]]
    return Records(names, [Record(column, table.records[0].page) for column in columns[1:]])
