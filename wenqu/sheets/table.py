"""Rows of text, whatever file they came from."""

from dataclasses import dataclass
from typing import Literal


class BadSheet(ValueError):
    """From this row on, the file cannot be read with certainty."""

    def __init__(self, code: Literal["quotes", "json"], row: int) -> None:
        super().__init__(code, row)
        self.code = code
        self.row = row


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is what a spreadsheet or an editor shows beside it, from 1."""

    number: int
    cells: tuple[str, ...]
    # The columns that lack their value: an error, a formula never calculated, lost digits.
    uncalculated: frozenset[int] = frozenset()

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Merge:
    """Rows by their numbers and columns from 0, both ends included."""

    top: int
    bottom: int
    left: int
    right: int


@dataclass(frozen=True)
class Table:
    """Cells are trimmed and empty rows are left out. `name` tells worksheets apart."""

    rows: tuple[Row, ...]
    name: str = ""
    # In delimited text, a cell beyond the headers is often the rest of an unquoted one.
    is_delimited: bool = False
    # A merge's text stands in its left column, on each of its rows.
    merges: tuple[Merge, ...] = ()

    def place(self, row: Row) -> str:
        return f"{self.name}!{row.number}" if self.name else str(row.number)
