"""Comma, semicolon and tab separated text."""

import csv
import re
from collections import Counter
from contextlib import suppress
from io import StringIO
from itertools import islice

from wenqu.parsing import limits
from wenqu.parsing.errors import UnreadableFile
from wenqu.sheets.formulas import unguarded
from wenqu.sheets.table import BadSheet, Row, Table

DELIMITERS = "\t,;|"
SAMPLE_ROWS = 50
# Excel's own hint, on a line before the data.
HINT = re.compile(r'"?sep=(.)"?\s*?\n')

csv.field_size_limit(limits.TEXT_BYTES)


def read_delimited(text: str, delimiter: str | None = None) -> Table:
    if hint := HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    # `csv.Sniffer` is misled by a title row, and by commas inside sentences.
    delimiter = delimiter or max(DELIMITERS, key=lambda candidate: _fit(text, candidate))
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
    rows, number, size = [], 0, 0
    try:
        for number, cells in enumerate(reader, 1):
            if (size := size + len(cells)) > limits.TABLE_CELLS:
                raise UnreadableFile("too_complex", "The sheet has too many cells.")
            rows.append(Row(number, tuple(unguarded(cell.strip()) for cell in cells)))
    except csv.Error as error:
        raise BadSheet("quotes", number + 1) from error
    return [row for row in rows if any(row.cells)]


def _fit(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        widths.update(len(cells) for cells in islice(reader, SAMPLE_ROWS) if len(cells) > 1)
    return widths.total() + max(widths.values(), default=0)
