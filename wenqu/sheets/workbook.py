"""Excel workbooks (.xlsx), with each cell as a person sees it."""

import re
import warnings
import zlib
from datetime import date, time, timedelta
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from wenqu.packs import Pack
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.characters import superscript
from wenqu.parsing.formats.signatures import damaged, encrypted
from wenqu.sheets import limits
from wenqu.sheets.shown import LOCAL_FORMATS, moment, shown
from wenqu.sheets.table import Merge, Table
from wenqu.sheets.worksheet import Worksheet, filled, not_a_workbook

# How a control character, nearly always a carriage return, is written in a cell.
ESCAPED = re.compile(r"_x(00[01][0-9A-F])_")
ZIP_ENCRYPTED = 0x1
DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, SyntaxError),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
)

warnings.filterwarnings("ignore", module="openpyxl")


class _Parser(WorkSheetParser):
    """openpyxl's own streaming parser. Its public wrapper drops merges and raised text, and
    shows a formula that was never calculated as an empty cell."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        is_blank = cell["value"] is None and cell["data_type"] != "str"
        if is_blank and element.find(FORMULA_TAG) is not None:
            cell["data_type"] = "e"
        return cell


def read_workbook(data: bytes, pack: Pack) -> list[Table]:
    """Hidden worksheets are left out."""
    budget = limits.Budget()
    try:
        _check_archive(data)
        book = load_workbook(BytesIO(data), read_only=True, keep_links=False, rich_text=True)
        pages = (page for page in book.worksheets if page.sheet_state == "visible")
        return filled([_table(page, budget, pack) for page in pages])
    except UnreadableFile:
        raise
    except DAMAGE as error:
        raise damaged() from error


def _check_archive(data: bytes) -> None:
    """`zipfile` unpacks no more of a part than the size that it declares."""
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
    if any(part.flag_bits & ZIP_ENCRYPTED for part in parts):
        raise encrypted()
    if not any(re.search(r"workbook[^/]*\.xml$", part.filename, re.IGNORECASE) for part in parts):
        raise not_a_workbook()
    if sum(part.file_size for part in parts if ".xml" in part.filename) > limits.EXPANDED_BYTES:
        raise limits.too_large()


def _table(page: Any, budget: limits.Budget, pack: Pack) -> Table:
    sheet, patterns = Worksheet(page.title, budget), {}
    with page._get_source() as source:
        parser = _Parser(source, page._shared_strings, data_only=True, rich_text=True)
        for _, cells in parser.parse():
            parser.row_dimensions.clear()
            for cell in cells:
                if (style := cell["style_id"]) not in patterns:
                    patterns[style] = _pattern(ReadOnlyCell(page, **cell))
                text = _text(cell, patterns[style], page.parent.epoch, pack)
                sheet.put(cell["row"], cell["column"] - 1, text)
    ranges = parser.merged_cells.mergeCell if parser.merged_cells else ()
    return sheet.table(Merge(r.min_row, r.max_row, r.min_col - 1, r.max_col - 1) for r in ranges)


def _pattern(cell: Any) -> str:
    return LOCAL_FORMATS.get(cell.style_array.numFmtId) or cell.number_format or "General"


def _text(cell: dict[str, Any], pattern: str, epoch: Any, pack: Pack) -> str | None:
    if cell["data_type"] == "e":
        return None
    match value := cell["value"]:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return shown(value, pattern, epoch, pack)
        case date() | time() | timedelta():
            return moment(value, pattern, pack)
        case CellRichText():
            value = "".join(map(_run, value))
    return ESCAPED.sub(lambda code: chr(int(code[1], 16)), value)


def _run(run: Any) -> str:
    is_raised = not isinstance(run, str) and run.font.vertAlign == "superscript"
    return superscript(str(run)) if is_raised else str(run)
