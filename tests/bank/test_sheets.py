"""Files as people save them, read as questions and answers."""

import datetime
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from wenqu.parsing import UnreadableFile
from wenqu.sheets import BadSheet, read_tables
from wenqu.sheets.faq import read_faq
from wenqu.sheets.writing import WRITERS, Sheet

PAIRS = [("几点开门？", "九点, 周一除外。"), ("在哪里？", "昇平楼。")]
CSV = '问题,答案\n几点开门？,"九点, 周一除外。"\n在哪里？,昇平楼。\n'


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    assert pairs(CSV.replace("\n", line_end).encode(encoding)) == PAIRS


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        (
            "常见问题汇总\n\n序号;*常见问题 ;参考答案（必填）\n"
            "1;几点开门？;九点, 周一除外。\n;;\n2;在哪里？;昇平楼。\n3;;\n",
            ".csv",
        ),
        (
            "Answer\tQuestion\n九点, 周一除外。\t几点开门？\nAnswer\tQuestion\n昇平楼。\t在哪里？",
            ".tsv",
        ),
        ("sep=;\n問題;回答\n几点开门？;九点, 周一除外。\n在哪里？;昇平楼。", ".csv"),
        ("问题：几点开门？\t答：九点, 周一除外。\n问题：在哪里？\t答：昇平楼。", ".csv"),
        ("几点开门？\t九点, 周一除外。\n在哪里？\t昇平楼。", ".txt"),
        (
            "须知\n\nQ：几点开门？\nA: 九点, 周一除外。\n\n二、地点\n问：在哪里？答：昇平楼。",
            ".txt",
        ),
        (
            '{"q": "几点开门？", "a": "九点, 周一除外。"}\n\n{"a": "昇平楼。", "q": "在哪里？"}',
            ".jsonl",
        ),
    ],
)
def test_layouts(text, suffix):
    assert pairs(text, suffix) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        '问题,答案\n"甲？\n乙？/丙？",丁',
        "q,a,indexes\n甲？,丁,乙？,丙？",
        "问,相似问1,相似问2,答\n甲？,乙？,丙？,丁",
    ],
)
def test_other_wordings(text):
    assert [(p.question, p.similar, p.answer) for p in faq(text).pairs] == [
        ("甲？", ("乙？", "丙？"), "丁")
    ]


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("城市,人口\n青川,12万", ".csv"),
        ("第一条 这是正文。\n问：可以吗？\n答：可以。", ".txt"),
        ("正文。" * 100 + "\n问：甲？\n答：乙。\n问：丙？\n答：丁。", ".txt"),
    ],
)
def test_other_tables_and_documents_are_no_faq(text, suffix):
    assert faq(text, suffix) is None


def test_rows_that_would_be_misread_are_refused():
    read = faq("问题,答案,状态\n甲？,一,500,已发布\n\n乙？,二,也许\n丙？,三,草稿")
    assert read.refused == (("2", "ragged"), ("4", "status"))
    assert [pair.status for pair in read.pairs] == ["draft"]


@pytest.mark.parametrize(
    ("text", "suffix"), [('问题,答案\n甲？,"一\n乙？,二', ".csv"), ('{"q": "甲"}\n[1]', ".jsonl")]
)
def test_a_broken_row_is_named(text, suffix):
    with pytest.raises(BadSheet) as caught:
        faq(text, suffix)
    assert caught.value.row == 2


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (1931, "General", "1931"),
        (0.1 + 0.2, "General", "0.3"),
        (0.055, "0.0%", "5.5%"),
        (7, "000", "007"),
        (1500, '#,##0.00"元"', "1,500.00元"),
        (2.5, "0_ ", "3"),
        (datetime.datetime(2024, 3, 1), "yyyy/m/d", "2024-03-01"),
        (datetime.time(9, 0), "h:mm", "09:00"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(value, pattern, shown):
    data = workbook(
        [["问题", "答案"], ["多少？", value]], lambda p: setattr(p["B2"], "number_format", pattern)
    )
    assert pairs(data, ".xlsx") == [("多少？", shown)]


def test_merged_answers_and_formulas():
    rows = [
        ["汇总"],
        [],
        ["问题", "答案"],
        ["甲？", "一"],
        ["乙？"],
        ["丙？", "=B4"],
        ["丁？", "#N/A"],
    ]
    read = faq(workbook(rows, lambda page: page.merge_cells("B4:B5")), ".xlsx")
    assert [(p.place, p.answer) for p in read.pairs] == [("4", "一"), ("5", "一")]
    assert read.refused == (("6", "formula"), ("7", "formula"))


@pytest.mark.parametrize(
    ("data", "suffix", "code"),
    [
        (b"", ".csv", "empty"),
        (CSV.encode(), ".xlsx", "misnamed"),
        (workbook([["a"]])[:900], ".xlsx", "damaged"),
    ],
    ids=["empty", "misnamed", "damaged"],
)
def test_unreadable_files(data, suffix, code):
    with pytest.raises(UnreadableFile) as caught:
        faq(data, suffix)
    assert caught.value.code == code


def written(suffix, *answers):
    output = BytesIO()
    WRITERS[suffix](Sheet(["question", "answer"], [["问？", answer] for answer in answers]), output)
    return output.getvalue()


def test_no_cell_becomes_a_formula():
    assert (
        written("csv", "=1+1", "-5℃").decode()
        == "\ufeffquestion,answer\r\n问？,'=1+1\r\n问？,'-5℃\r\n"
    )
    cell = load_workbook(BytesIO(written("xlsx", "=1+1"))).active["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


PIECES = [*"=+-@'\",;|\t\n\\ 答1", "_x0041_", "#N/A", "𠀀"]
ANSWERS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join).map(str.strip).filter(bool)


@pytest.mark.parametrize("suffix", WRITERS)
@settings(max_examples=40)
@given(answers=st.lists(ANSWERS, min_size=1, max_size=6))
def test_what_is_written_is_read_back(suffix, answers):
    assert [answer for _, answer in pairs(written(suffix, *answers), f".{suffix}")] == answers


@given(
    st.text('问题答案,;\t"\n\r{}:？ Q：A', max_size=40), st.sampled_from([".csv", ".txt", ".jsonl"])
)
def test_any_text_is_read_or_refused(text, suffix):
    try:
        read = faq(text, suffix)
    except (BadSheet, UnreadableFile):
        return
    assert read is None or all(pair.question or pair.answer for pair in read.pairs)
