import csv
import json
from io import BytesIO, StringIO

from openpyxl import load_workbook

from tests.responses import is_refused

URL = "/d/library/documents/passages"


def test_passages_come_in_reading_order(document, editor):
    rows = [json.loads(line) for line in editor.get(f"{URL}.jsonl").getvalue().splitlines()]
    assert [row["clause"] for row in rows] == ["第一条", "第二条", "第三条", "第四条"]
    assert list(rows[2]) == ["document", "heading", "clause", "text"]
    assert rows[2]["text"] == "第三条 图书的借阅期限为三十日。"


def test_no_cell_is_a_formula(domain, add_document, editor):
    add_document(domain, "=1+1.md")
    text = editor.get(f"{URL}.csv").getvalue().decode("utf-8-sig")
    assert list(csv.reader(StringIO(text)))[1][0] == "'=1+1.md"
    cell = load_workbook(BytesIO(editor.get(f"{URL}.xlsx").getvalue())).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1.md", "s")


def test_an_unknown_format(editor):
    assert editor.get(f"{URL}.pdf").status_code == 404


def test_others_cannot_export(reader, outsider, anonymous):
    assert is_refused("get", f"{URL}.csv", reader, outsider, anonymous)
