"""Which of a table's notes go with each of its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat

from wenqu.parsing.blocks import Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.tables.marks import mark_of, marks_in, marks_of


@dataclass(frozen=True)
class Notes:
    # Each with the marks that tie it to some of the cells, or none if it is on the whole table.
    lines: dict[str, set[str]]

    def of(self, row: str, rules: Conventions) -> str:
        """A row's text has its caption and headers, and so their marks too."""
        marks = marks_in(row, rules) if any(self.lines.values()) else set()
        own = [line for line, tied in self.lines.items() if not tied or tied & marks]
        return "" if all(map(rules.note.fullmatch, own)) else "\n".join(own)


def table_notes(tables: Sequence[Table], rules: Conventions) -> Iterator[Notes]:
    """For each table in turn. One that is printed in parts has its notes under the last."""
    starts = [index for index, table in enumerate(tables) if not table.is_continued]
    for start, end in pairwise([*starts, len(tables)]):
        parts = tables[start:end]
        lines = [line for part in parts for line in part.notes]
        rows = (row for part in parts for row in part.rows)
        marks = marks_of(rows, parts[0].caption, rules) if lines else set()
        yield from repeat(Notes({line: _tied(line, marks, rules) for line in lines}), len(parts))


def _tied(note: str, marks: set[str], rules: Conventions) -> set[str]:
    """Several footnotes may have been typed in one cell, or run together."""
    opening = {mark_of(line, rules) for line in note.split("\n")}
    if not opening <= marks:
        return set()
    return opening | {mark for mark in marks if mark in note.lstrip(note[0])}
