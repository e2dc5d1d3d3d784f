"""An FAQ sheet and a triple sheet of any size, in each format."""

import csv
import json
from collections.abc import Sequence
from io import BytesIO, StringIO

import xlwt

from wenqu.sheets.writing import Sheet, write_xlsx

FORMATS = {
    "faq": (".csv", ".tsv", ".jsonl", ".xlsx", ".xls", ".txt"),
    "triples": (".csv", ".tsv", ".jsonl", ".xlsx", ".xls", ".ttl"),
}


def sample(kind: str, suffix: str, size: int) -> bytes:
    if kind == "faq":
        head = ["问题", "答案"]
        rows = [[f"第{n}号窗口办什么？", f'办理第{n}类"事项", 工作日受理。'] for n in range(size)]
    else:
        head = ["主语", "关系", "宾语"]
        rows = [[f"第{n // 5}号桥", f"第{n % 5}跨", f"{n}米"] for n in range(size)]
    if suffix in (".xlsx", ".xls"):
        return _workbook(head, rows, suffix)
    text = StringIO()
    if suffix == ".jsonl":
        records = (dict(zip(head, row, strict=True)) for row in rows)
        text.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    elif suffix in (".txt", ".ttl"):
        line = "问：{}\n答：{}\n" if suffix == ".txt" else '<{}> <{}> "{}" .\n'
        text.writelines(line.format(*row) for row in rows)
    else:
        csv.writer(text, delimiter="," if suffix == ".csv" else "\t").writerows([head, *rows])
    return text.getvalue().encode()


def _workbook(head: list[str], rows: Sequence[list[str]], suffix: str) -> bytes:
    output = BytesIO()
    if suffix == ".xlsx":
        write_xlsx(Sheet(head, rows), output)
        return output.getvalue()
    book = xlwt.Workbook()
    page = book.add_sheet("Sheet")
    for number, row in enumerate([head, *rows]):
        for column, text in enumerate(row):
            page.write(number, column, text)
    book.save(output)
    return output.getvalue()
