"""Which row of a table has the headers, and what each column holds."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from wenqu.packs import Pack
from wenqu.sheets.table import Row, Table
from wenqu.text.normalise import fold

# Titles, bylines and instructions may fill this many rows above the headers.
SEARCHED_ROWS = 20
LONGEST_HEADER = 200

Doubt = Literal["twice", "which_answer", "which_question", "which_end", "three_columns"]


class Ambiguous(ValueError):
    """The table could be read in more than one way. `columns` are the ones in doubt."""

    def __init__(self, code: Doubt, place: str, columns: Sequence[int]) -> None:
        super().__init__(code, place, columns)
        self.code = code
        self.place = place
        self.columns = columns


@dataclass(frozen=True)
class Layout:
    """An editor's choice: each role's columns, from 0, and the number of the row of headers.

    That row is -1 if there is none. If it is not given, it is the first to fill those columns.
    """

    columns: Mapping[str, list[int]]
    header_row: int | None = None


# By the worksheet's name. No worksheet can be called "*", which stands for all.
Layouts = Mapping[str, Layout]
EVERY_TABLE = "*"
NO_HEADERS = -1


@dataclass(frozen=True)
class Headers:
    row: Row
    # For each role that was found, its columns from left to right.
    columns: Mapping[str, list[int]]
    body: tuple[Row, ...]

    def cell(self, row: Row, role: str) -> str:
        return row.cell(self.columns[role][0]) if role in self.columns else ""

    def is_overrun(self, row: Row) -> bool:
        return any(row.cells[len(self.row.cells) :])


def find_headers(
    table: Table, words: Mapping[str, str], required: Collection[str], pack: Pack
) -> Headers | None:
    """`words` gives each role's header words."""
    for at, row in enumerate(table.rows[:SEARCHED_ROWS]):
        columns = named_columns(row, words, pack)
        if not columns.keys() >= set(required):
            continue
        body = below(table, at)
        # A second row of headers, in another language or under a merged cell.
        is_second = body and named_columns(body[0], words, pack) == columns
        if is_second and not re.search(r"[\d?？]", "".join(body[0].cells)):
            body = body[1:]
        return Headers(row, columns, body)
    return None


def chosen_headers(table: Table, layouts: Layouts) -> Headers | None:
    """None if nothing was chosen for this table. One with no columns is to be left out."""
    if (layout := layouts.get(table.name, layouts.get(EVERY_TABLE))) is None:
        return None
    firsts = [columns[0] for role, columns in layout.columns.items() if role != "similar"]
    for at, row in enumerate(table.rows):
        is_first = layout.header_row is None and all(map(row.cell, firsts))
        if is_first or row.number == layout.header_row:
            # A chosen column need not have a header.
            last = max((n for columns in layout.columns.values() for n in columns), default=0)
            cells = row.cells + ("",) * (last + 1 - len(row.cells))
            return Headers(Row(row.number, cells), layout.columns, below(table, at))
    widest = max(len(row.cells) for row in table.rows)
    return Headers(Row(NO_HEADERS, ("",) * widest), layout.columns, table.rows)


def letter_of(column: int) -> str:
    """As a spreadsheet heads it: A for 0, AA for 26."""
    before, last = divmod(column, len(ascii_uppercase))
    return (letter_of(before - 1) if before else "") + ascii_uppercase[last]


def below(table: Table, at: int) -> tuple[Row, ...]:
    """Headers repeated further down are not data."""
    return tuple(row for row in table.rows[at + 1 :] if row.cells != table.rows[at].cells)


def named_columns(row: Row, words: Mapping[str, str], pack: Pack) -> dict[str, list[int]]:
    roles = {word: role for role, line in words.items() for word in line.split()}
    columns: dict[str, list[int]] = {}
    for column, cell in enumerate(row.cells):
        if role := roles.get(header_word(cell, pack)):
            columns.setdefault(role, []).append(column)
    return columns


def header_word(cell: str, pack: Pack) -> str:
    """A closing number counts columns. A long one, as in the steel Q235, is part of a name."""
    bare = re.split(r"(?<=\w)\s*[(\[【/]", fold(cell[:LONGEST_HEADER], pack))[0]
    return re.sub(r"[\W_]|(?<!\d)\d{1,2}\W*$", "", bare)
