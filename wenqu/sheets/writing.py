"""Writes rows as JSON Lines, CSV or Excel, such that no text becomes a formula."""

import codecs
import csv
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import IO, Any

from wenqu.sheets.formulas import guarded

# A list is a list in JSON, and a line an item in a cell.
Value = str | list[str]

COLUMN_WIDTH = 40
# Excel opens no more on one worksheet, under its row of headers.
PAGE_ROWS = 2**20 - 1
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel reads _x0041_ as A unless its first mark is itself written that way.
ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[str]
    rows: Iterable[Sequence[Value]]


def write_jsonl(sheet: Sheet, output: IO[bytes]) -> None:
    for row in sheet.rows:
        record = dict(zip(sheet.columns, row, strict=True))
        output.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")


def write_csv(sheet: Sheet, output: IO[bytes]) -> None:
    # Without the byte-order mark Excel reads Chinese in the system's legacy encoding.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(output))
    writer.writerow(sheet.columns)
    writer.writerows([guarded(_text(value)) for value in row] for row in sheet.rows)


def write_xlsx(sheet: Sheet, output: IO[bytes]) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    page, cells = _start_page(book, sheet.columns)
    for number, row in enumerate(sheet.rows):
        if number and number % PAGE_ROWS == 0:
            page, cells = _start_page(book, sheet.columns)
        # A row is written as it is appended, so its styled cells serve again.
        for cell, value in zip(cells, row, strict=True):
            cell.value = ESCAPE.sub("_x005F_", NOT_IN_XML.sub("", _text(value)))
            cell.data_type = "s"
        page.append(cells)
    book.save(output)


def _start_page(book: Any, columns: Sequence[str]) -> tuple[Any, list[Any]]:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    page = book.create_sheet()
    page.freeze_panes = "A2"
    headers = [WriteOnlyCell(page, name) for name in columns]
    cells = [WriteOnlyCell(page) for _ in columns]
    for number, (header, cell) in enumerate(zip(headers, cells, strict=True), 1):
        column = page.column_dimensions[get_column_letter(number)]
        column.width, header.font = COLUMN_WIDTH, Font(bold=True)
        # The text format keeps a cell from becoming a formula or a date when it is edited.
        column.number_format = cell.number_format = "@"
        cell.alignment = Alignment(wrap_text=True, vertical="top")
    page.append(headers)
    return page, cells


def _text(value: Value) -> str:
    return value if isinstance(value, str) else "\n".join(value)


WRITERS: dict[str, Callable[[Sheet, IO[bytes]], None]] = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "xlsx": write_xlsx,
}
