"""Excel 97-2003 workbooks (.xls), read as the newer ones are."""

import struct
from io import StringIO
from itertools import pairwise
from typing import Any

import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from xlrd.compdoc import CompDocError

from wenqu.packs import Pack
from wenqu.parsing.errors import UnreadableFile
from wenqu.parsing.formats.characters import superscript
from wenqu.parsing.formats.signatures import damaged, encrypted
from wenqu.sheets.limits import Budget
from wenqu.sheets.shown import LOCAL_FORMATS, shown
from wenqu.sheets.table import Merge, Table
from wenqu.sheets.worksheet import Worksheet, filled, not_a_workbook

RAISED = 1
# A password-protected .xlsx is the same kind of container, with a stream of this name.
ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
WORD_STREAM = "WordDocument".encode("utf-16-le")
# xlrd checks little, so damage surfaces as whatever it trips over.
DAMAGE = (
    *(CompDocError, struct.error, AssertionError, RecursionError),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
)


def read_old_workbook(data: bytes, pack: Pack) -> list[Table]:
    budget = Budget()
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO()
        )
        return filled([_table(page, budget, pack) for page in book.sheets() if not page.visibility])
    except UnreadableFile:
        raise
    except xlrd.XLRDError as error:
        if "encrypted" in str(error) or ENCRYPTED_STREAM in data:
            raise encrypted() from error
        raise (not_a_workbook() if WORD_STREAM in data else damaged()) from error
    except DAMAGE as error:
        raise damaged() from error


def _table(page: Any, budget: Budget, pack: Pack) -> Table:
    sheet = Worksheet(page.name, budget)
    for row in range(page.nrows):
        for column in range(page.row_len(row)):
            sheet.put(row + 1, column, _text(page, row, column, pack))
    # xlrd counts from 0, and leaves the far ends out.
    return sheet.table(Merge(t + 1, b, left, r - 1) for t, b, left, r in page.merged_cells)


def _text(page: Any, row: int, column: int, pack: Pack) -> str | None:
    book, value = page.book, page.cell_value(row, column)
    match page.cell_type(row, column):
        case xlrd.XL_CELL_ERROR:
            return None
        case xlrd.XL_CELL_BOOLEAN:
            return str(bool(value)).upper()
        case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
            key = book.xf_list[page.cell_xf_index(row, column)].format_key
            pattern = book.format_map[key].format_str or LOCAL_FORMATS.get(key, "General")
            return shown(value, pattern, MAC_EPOCH if book.datemode else WINDOWS_EPOCH, pack)
    runs = [(0, None), *page.rich_text_runlist_map.get((row, column), ()), (len(value), None)]
    return "".join(
        superscript(value[start:end])
        if font is not None and book.font_list[font].escapement == RAISED
        else value[start:end]
        for (start, font), (end, _) in pairwise(runs)
    )
