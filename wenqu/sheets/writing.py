"""Writes rows as JSON Lines, CSV or Excel, such that no text becomes a formula."""

import codecs
import csv
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import IO

from wenqu.sheets.formulas import guarded

# A list is a list in JSON, and a line an item in a cell.
Value = str | list[str]

COLUMN_WIDTH = 40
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
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    page = book.create_sheet()
    page.freeze_panes = "A2"
    for column in range(len(sheet.columns)):
        page.column_dimensions[get_column_letter(column + 1)].width = COLUMN_WIDTH
    page.append(list(sheet.columns))
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row in sheet.rows:
        texts = (ESCAPE.sub("_x005F_", ILLEGAL_CHARACTERS_RE.sub("", _text(v))) for v in row)
        cells = [WriteOnlyCell(page, text) for text in texts]
        for cell in cells:
            # The text format keeps a cell from becoming a formula or a date when it is edited.
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
        page.append(cells)
    book.save(output)


def _text(value: Value) -> str:
    return value if isinstance(value, str) else "\n".join(value)


WRITERS: dict[str, Callable[[Sheet, IO[bytes]], None]] = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "xlsx": write_xlsx,
}
