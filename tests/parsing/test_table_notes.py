import pytest

from tests.parsing.files import box, column, pdf
from wenqu.parsing import parse_document


def read(source, language="zh", name="a.md"):
    data = source.encode() if isinstance(source, str) else source
    return parse_document(data, name, language).passages


def notes(*arguments):
    return [passage.notes for passage in read(*arguments) if passage.is_row]


def table(*prices, header="价格", caption="表1 票价"):
    rows = "".join(f"|第{n}类|{price}|\n" for n, price in enumerate(prices))
    return f"{caption}\n|票种|{header}|\n|-|-|\n{rows}\n"


@pytest.mark.parametrize(
    ("mark", "opening"),
    [("*", "*"), ("*", "* "), ("＊", "*"), ("※", "※"), ("①", "① "), ("¹", "¹"), ("^a", "a ")],
)
def test_a_footnote_goes_with_the_rows_that_bear_its_mark(mark, opening):
    note = f"{opening}仅限会员。"
    assert notes(table(f"30{mark}", 15) + note) == [note, ""]


def test_general_notes_and_footnotes_together():
    source = (
        table("30*", "15**", 9) + "注：雨天半价。\n\n* 仅限会员。\n\n** 须出示证件。\n\n周一闭馆。"
    )
    assert notes(source) == [
        "注：雨天半价。\n* 仅限会员。",
        "注：雨天半价。\n** 须出示证件。",
        "注：雨天半价。",
    ]
    assert [passage.text for passage in read(source)] == [
        "表1 票价｜票种: 第0类；价格: 30*",
        "表1 票价｜票种: 第1类；价格: 15**",
        "表1 票价｜票种: 第2类；价格: 9",
        "表1 票价\n注：雨天半价。\n* 仅限会员。\n** 须出示证件。",
        "周一闭馆。",
    ]


@pytest.mark.parametrize("where", [{"header": "价格*（元）"}, {"caption": "表1 票价*"}])
def test_a_mark_on_a_header_or_the_caption_is_on_every_row(where):
    assert notes(table(30, 15, **where) + "*含税。") == ["*含税。"] * 2


def test_footnotes_that_are_run_together_reach_all_their_rows():
    note = "†仅限会员。‡须出示证件。"
    assert notes(table("30†", "15‡", 9) + note) == [note, note, ""]


@pytest.mark.parametrize(
    ("price", "after"),
    [(30, "* 周一闭馆。"), ("3*4", "* 周一闭馆。"), ("①平日②周末", "①周一闭馆。")],
)
def test_a_list_after_a_table_is_no_footnote(price, after):
    assert notes(table(price, 15) + after) == ["", ""]


def test_a_footnote_in_the_last_row_is_no_row():
    source = (
        "<table><tr><td>Ticket<td>Price<tr><td>Adult<td>£5<sup>a</sup><tr><td>Child<td>£3"
        "<tr><td colspan=2><sup>a</sup> Members only.</table>"
    )
    assert notes(source, "en") == ["^a Members only.", ""]


def test_a_sheets_and_a_pdfs_footnotes():
    sheet = "Ticket,Price\nAdult,£5*\nChild,£3\n,\n* Members only.,\n"
    assert notes(sheet, "en", "a.csv") == ["* Members only.", ""]
    rows = enumerate([("票种", "价格"), ("成人", "30*"), ("儿童", "15")])
    grid = "".join(box(a, 50, 200 + 20 * n) + box(b, 150, 200 + 20 * n) for n, (a, b) in rows)
    page = grid + column(["*仅限会员。"], top=280)
    assert notes(pdf(page), "zh", "a.pdf") == ["*仅限会员。", ""]


@pytest.mark.parametrize(
    ("under", "kept"),
    [
        ("Note:\n\nPrices include VAT.", "Note:\nPrices include VAT."),
        ("Notes:\n\n- VAT is included.\n- No cash.", "Notes:\n• VAT is included.\n• No cash."),
    ],
)
def test_the_lines_under_a_bare_label(under, kept):
    source = f"|Ticket|Price|\n|-|-|\n|Adult|£5|\n\n{under}\n\nThe pool is shut on Mondays."
    assert notes(source, "en") == [kept]


def test_a_continued_table_shares_its_notes_and_prints_them_once():
    source = table("30*", 20) + table(15, caption="续表1") + "注：雨天半价。\n\n*仅限会员。\n\n"
    source += table(9, caption="表2 押金")
    assert notes(source) == ["注：雨天半价。\n*仅限会员。", "注：雨天半价。", "注：雨天半价。", ""]
    assert sum("雨天半价" in passage.text for passage in read(source)) == 1
