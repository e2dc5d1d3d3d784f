"""Writes rows as JSON Lines, CSV or Excel, such that no text becomes a formula."""

import codecs
import csv
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import IO

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[str]
    rows: Iterable[Sequence[str]]


def write_jsonl(sheet: Sheet, output: IO[bytes]) -> None:
    for row in sheet.rows:
        record = dict(zip(sheet.columns, row, strict=True))
        output.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")


def write_csv(sheet: Sheet, output: IO[bytes]) -> None:
    # Without the byte-order mark Excel reads Chinese in the system's legacy encoding.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(output))
    writer.writerow(sheet.columns)
    for row in sheet.rows:
        writer.writerow(f"'{c}" if c.lstrip().startswith(FORMULA_STARTS) else c for c in row)


def write_xlsx(sheet: Sheet, output: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook(write_only=True)
    page = book.create_sheet()
    page.freeze_panes = "A2"
    page.append(sheet.columns)
    for row in sheet.rows:
        cells = [WriteOnlyCell(page, ILLEGAL_CHARACTERS_RE.sub("", text)) for text in row]
        for cell in cells:
            cell.data_type = "s"
        page.append(cells)
    book.save(output)


WRITERS: dict[str, Callable[[Sheet, IO[bytes]], None]] = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "xlsx": write_xlsx,
}
