"""Excel workbooks, with each cell as a person sees it."""

import datetime
import re
import warnings
import zlib
from decimal import ROUND_HALF_UP, Decimal, localcontext
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from wenqu.parsing import limits
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.signatures import damaged
from wenqu.sheets.table import Row, Table

MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
# A number's format: what is printed before it, its digits, and what is printed after.
NUMBER = re.compile(r'((?:"[^"]*"|[^0#"])*)([0#][0#,]*)(?:\.(0+))?((?:"[^"]*"|[^0#"?E])*)')
LAYOUT = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]')

warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes) -> list[Table]:
    """Hidden worksheets are left out."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.EXPANDED_XML_BYTES:
                raise _too_complex()
        values, formulas = (
            load_workbook(BytesIO(data), read_only=True, data_only=only) for only in (True, False)
        )
        shown = [page for page in values.worksheets if page.sheet_state == "visible"]
        pages = {page.title: rows for page in shown if (rows := _rows(page, formulas[page.title]))}
    except UnreadableFile:
        raise
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        OSError,
        SyntaxError,
        TypeError,
        ValueError,
    ) as error:
        raise damaged() from error
    return [Table(rows, name if len(pages) > 1 else "") for name, rows in pages.items()]


def _rows(page: Any, formulas: Any) -> tuple[Row, ...]:
    # Streaming keeps memory flat, but says nothing of merges; only the XML does.
    with page._get_source() as source:
        xml = source.read()
    cells = _cells(page)
    texts = {place: _text(cell) for place, cell in cells.items()}
    broken = {place for place, cell in cells.items() if cell.data_type == "e"}
    if FORMULA.search(xml):
        broken |= _cells(formulas).keys() - cells.keys()
    _fill_merges(texts, xml)
    widths: dict[int, int] = {}
    for row, column in sorted({place for place, text in texts.items() if text} | broken):
        widths[row] = column
    return tuple(
        Row(
            row,
            tuple(texts.get((row, column), "") for column in range(1, width + 1)),
            frozenset(column for column in range(width) if (row, column + 1) in broken),
        )
        for row, width in widths.items()
    )


def _cells(page: Any) -> dict[tuple[int, int], Any]:
    # The size that a file states for itself is often wrong.
    page.reset_dimensions()
    cells, size = {}, 0
    for row in page.iter_rows():
        if (size := size + len(row)) > limits.TABLE_CELLS:
            raise _too_complex()
        cells.update({(cell.row, cell.column): cell for cell in row if cell.value is not None})
    return cells


def _fill_merges(texts: dict[tuple[int, int], str], xml: bytes) -> None:
    """A cell that is merged downwards belongs to each of its rows."""
    last = max((row for row, _ in texts), default=0)
    for reference in MERGE.findall(xml):
        column, top, _, bottom = range_boundaries(reference.decode())
        for row in range(top + 1, min(bottom, last) + 1):
            texts[row, column] = texts.get((top, column), "")
        if len(texts) > limits.TABLE_CELLS:
            raise _too_complex()


def _text(cell: Any) -> str:
    match value := cell.value:
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, cell.number_format or "")
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case datetime.datetime() | datetime.time():
            return str(value.replace(microsecond=0)).removesuffix(":00")
    return unescape(str(value)).strip()


def _number(value: float, pattern: str) -> str:
    """0.05 shown as 5% and 7 shown as 007 mean what is shown."""
    found = NUMBER.fullmatch(pattern.split(";")[0])
    if not found:
        return f"{value:.15g}"
    before, after = (LAYOUT.sub(lambda mark: mark[1] or "", found[n]) for n in (1, 4))
    decimals = len(found[3] or "")
    width = found[2].count("0") + (decimals + 1 if decimals else 0)
    shown = Decimal(f"{value:.15g}") * (100 if "%" in after else 1)
    with localcontext(rounding=ROUND_HALF_UP):
        digits = f"{shown:0{width}{',' if ',' in found[2] else ''}.{decimals}f}"
    return f"{before}{digits}{after}".strip()


def _too_complex() -> UnreadableFile:
    return UnreadableFile("too_complex", "The workbook is too large. Split it into parts.")
