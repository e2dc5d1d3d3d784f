"""Small sheets made on the spot, and reading them."""

from io import BytesIO

import xlwt
from openpyxl import Workbook

from wenqu.sheets import read_tables
from wenqu.sheets.faq import read_faq


def faq(data, suffix=".csv"):
    return read_faq(
        read_tables(data.encode() if isinstance(data, str) else data, suffix, "zh"), "zh"
    )


def pairs(data, suffix=".csv"):
    return [(pair.question, pair.answer) for pair in faq(data, suffix).pairs]


def workbook(rows, prepare=lambda page: None):
    book, output = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    prepare(book.active)
    book.save(output)
    return output.getvalue()


def old_workbook(rows, pattern="General", prepare=lambda page: None):
    book, output = xlwt.Workbook(), BytesIO()
    page, style = book.add_sheet("Sheet"), xlwt.easyxf(num_format_str=pattern)
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            page.write(number, column, value, style)
    prepare(page)
    book.save(output)
    return output.getvalue()
