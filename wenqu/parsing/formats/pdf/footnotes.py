"""Small print at the foot of a page, which a paragraph runs on past."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.pdf.geometry import Column, Page, Text

SMALLER = 0.9


def with_footnotes_aside(
    columns: list[Column], pages: list[Page], rules: Conventions
) -> Iterator[Column]:
    lines = [item for column in columns for item in column.items if isinstance(item, Text)]
    body = median(line.size for line in lines) if lines else 0
    last = {column.page: column for column in columns}
    for column in columns:
        start = _start(column, body * SMALLER, rules) if column is last[column.page] else 0
        if start and column.items[start].top > pages[column.page - 1].height / 3:
            yield replace(column, items=column.items[:start])
            yield replace(column, items=column.items[start:], is_aside=True)
        else:
            yield column


def _start(column: Column, largest: float, rules: Conventions) -> int:
    """The first marked line of the small print that ends the column, or 0."""
    start = 0
    for index, line in reversed(list(enumerate(column.items))):
        if not isinstance(line, Text):
            # Small print under a table is that table's notes.
            return 0
        is_long = line.width > (column.right - column.left) / 2
        if line.size >= largest and is_long:
            break
        if line.size < largest and rules.footnote.match(line.text):
            start = index
    return start
