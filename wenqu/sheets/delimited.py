"""Comma, semicolon and tab separated text."""

import csv
import re
from collections import Counter
from contextlib import suppress
from io import StringIO
from itertools import islice

from wenqu.sheets import limits
from wenqu.sheets.formulas import SPOILED, unguarded
from wenqu.sheets.table import BadSheet, Row, Table

DELIMITERS = "\t,;|"
SAMPLE_ROWS = 50
SAMPLE_CHARACTERS = 200_000
# Excel's own hint, on a line before the data.
HINT = re.compile(r'"?sep=(.)"?[ \t]*(?:\r\n?|\n)')
# Headers typed with a Chinese input method, whose comma is full-width.
TYPED_HEADERS = re.compile(r"\s*\w{1,8}([，；])(?:\w{1,8}\1)*\w{1,8} *[\r\n]")

csv.field_size_limit(limits.FILE_BYTES)


def read_delimited(text: str, delimiter: str | None = None) -> Table:
    if (hint := HINT.match(text)) and hint[1] not in '"\r ':
        text, delimiter = text[hint.end() :], hint[1]
    delimiter = delimiter or _delimiter(text[:SAMPLE_CHARACTERS])
    try:
        rows = _rows(text, delimiter, csv.QUOTE_MINIMAL)
    except BadSheet:
        if delimiter != "\t":
            raise
        # Programs that write tabs rarely quote, so a cell may simply begin with a quotation.
        rows = _rows(text, delimiter, csv.QUOTE_NONE)
    return Table(tuple(rows), is_delimited=True)


def _rows(text: str, delimiter: str, quoting: int) -> list[Row]:
    reader = csv.reader(
        StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=True,
        strict=True,
    )
    rows, number, budget = [], 0, limits.Budget()
    try:
        for number, raw in enumerate(reader, 1):
            if any(cells := [cell.strip() for cell in raw]):
                budget.spend(rows=1, cells=len(cells))
                rows.append(_row(number, cells))
    except csv.Error as error:
        raise BadSheet("quotes", number + 1) from error
    return rows


def _row(number: int, cells: list[str]) -> Row:
    texts = tuple(map(unguarded, cells))
    spoiled = [column for column, cell in enumerate(cells) if SPOILED.match(cell)]
    return Row(number, texts, frozenset(spoiled)) if spoiled else Row(number, texts)


def _delimiter(sample: str) -> str:
    """`csv.Sniffer` is misled by a title row, and by commas inside sentences."""
    typed = TYPED_HEADERS.match(sample)
    return max(DELIMITERS + (typed[1] if typed else ""), key=lambda each: _fit(sample, each))


def _fit(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        rows = islice(filter(None, reader), SAMPLE_ROWS)
        widths.update(len(cells) for cells in rows if len(cells) > 1)
    return widths.total() + max(widths.values(), default=0)
