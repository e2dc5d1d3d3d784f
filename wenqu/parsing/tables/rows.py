"""A table row as one line that names its table and every value."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from wenqu.parsing import limits
from wenqu.parsing.blocks import Cell, Paragraph, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.tables.grid import texts
from wenqu.parsing.tables.headers import Name, unwrapped
from wenqu.parsing.tables.records import records_of
from wenqu.parsing.tables.shapes import Record

# Neighbours in a pipe table that share this much text were one cell; short values coincide.
SHORTEST_REPEAT = 20
# A space in so short a value is a wrapped or spread word, not a gap between two.
LONGEST_WORD = 6
# What converters leave in a cell: half a tag after "<18", a space inside a decimal.
_DEBRIS = re.compile(r'< t[dh]="">|(?<=^\d\.) (?=\d+$)')


def row_texts(table: Table, caption: str, rules: Conventions) -> Iterator[Paragraph]:
    for shaped in records_of(table, rules):
        for record in shaped.records:
            stated = rules.row.between_cells.join(_statements(shaped.names, record, table, rules))
            name = " ".join(f"{caption} {record.section}".split())
            if stated:
                yield Paragraph(f"{name}{rules.row.after_caption}{stated}", record.page)


def check_length(characters: int) -> None:
    if characters > limits.TABLE_CHARACTERS:
        raise UnreadableFile("too_complex", "The tables are too large. Split the file into parts.")


def _statements(
    names: list[Name], record: Record, table: Table, rules: Conventions
) -> Iterator[str]:
    def identity(column: tuple[Name, Cell]) -> object:
        cell = column[1]
        return cell.text if not table.knows_merges and len(cell.text) >= SHORTEST_REPEAT else cell

    merged = []
    for _, run in groupby(zip(names, record.cells, strict=True), identity):
        covered, cells = zip(*run, strict=True)
        merged.append((_shared_name(list(covered), rules), cells[0]))
    for name, columns in groupby(merged, lambda column: column[0]):
        if value := " ".join(_tidy(text, rules) for text in texts([cell for _, cell in columns])):
            yield f"{name}{rules.row.after_header}{value}" if name else value


def _shared_name(names: list[Name], rules: Conventions) -> str:
    """One name for all the columns that a value spans: "limit natural、crushed"."""
    levels = zip(*names, strict=False)
    shared = [level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels)]
    own = dict.fromkeys(" ".join(name[len(shared) :]) for name in names)
    return " ".join([*shared, rules.row.between_headers.join(filter(None, own))]).strip()


def _tidy(text: str, rules: Conventions) -> str:
    text = _DEBRIS.sub("", text)
    words = text.split()
    is_word = sum(map(len, words)) <= LONGEST_WORD and all(map(str.isalpha, words))
    return unwrapped(text, rules) if is_word else " ".join(words)
