"""Tables folded, stacked or laid sideways to save paper, put back to one record a row."""

import re
from dataclasses import dataclass, replace

from wenqu.parsing.blocks import Cell, Row
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.tables.headers import Name, stub_width, unwrapped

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


def reshaped(table: Records, header: list[Row], rules: Conventions) -> Records:
    records = [part for record in table.records for part in _unstacked(record)]
    return _upright(_unfolded(Records(table.names, records)), header, rules)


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
    if not _are_values(values, table, stub, rules) or any(map(rules.quantity.match, labels)):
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


def _are_values(header: list[str], table: Records, stub: int, rules: Conventions) -> bool:
    """Numbers; or grades A to D; or, over a single row of numbers, words of one kind."""
    if all(map(rules.quantity.match, header)):
        return True
    if stub > 1:
        return all(len(text) == 1 and text.isupper() for text in header)
    if len(table.records) > 1 or len(header) < 3:
        return False
    shared = set(header[0]).intersection(*header[1:])
    below = table.records[0].cells[stub:]
    is_kind = any(rules.unspaced.match(c) and c.isalpha() for c in shared)
    return is_kind and all(rules.quantity.match(cell.text) for cell in below)
