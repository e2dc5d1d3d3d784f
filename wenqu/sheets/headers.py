"""Finding a table's row of headers by the words in it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from wenqu.packs import Pack
from wenqu.sheets.table import Row, Table
from wenqu.text.normalise import fold

# Titles, bylines and instructions may fill this many rows above the headers.
SEARCHED_ROWS = 20


@dataclass(frozen=True)
class Headers:
    row: Row
    # For each role that was found, its columns from left to right.
    columns: Mapping[str, list[int]]
    body: tuple[Row, ...]

    def cell(self, row: Row, role: str) -> str:
        return row.cell(self.columns[role][0]) if role in self.columns else ""


def find_headers(
    table: Table, words: Mapping[str, str], required: Collection[str], pack: Pack
) -> Headers | None:
    """`words` gives each role's header words. Headers repeated further down are not data."""
    roles = {word: role for role, line in words.items() for word in line.split()}
    for at, row in enumerate(table.rows[:SEARCHED_ROWS]):
        columns: dict[str, list[int]] = {}
        for column, cell in enumerate(row.cells):
            if role := roles.get(header_word(cell, pack)):
                columns.setdefault(role, []).append(column)
        if columns.keys() >= set(required):
            body = tuple(other for other in table.rows[at + 1 :] if other.cells != row.cells)
            return Headers(row, columns, body)
    return None


def header_word(cell: str, pack: Pack) -> str:
    bare = re.split(r"(?<=\w)\s*[(\[【/]", fold(cell, pack))[0]
    return re.sub(r"[\W_]|\d+\W*$", "", bare)
