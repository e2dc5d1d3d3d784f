"""Telling pairs, triples and other tables apart, and saying so when that cannot be done."""

from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets.files import workbook
from wenqu.graph.files.batch import tidy
from wenqu.sheets.headers import EVERY_TABLE, NO_HEADERS, Layout
from wenqu.sheets.records import Wish, read_records
from wenqu.sheets.writing import WRITERS, Sheet


def read(data, suffix=".csv", *wish):
    return read_records(data.encode() if isinstance(data, str) else data, suffix, "zh", Wish(*wish))


@pytest.mark.parametrize(
    ("text", "kind", "code", "columns"),
    [
        ("问题,答案,问题,答案\n甲？,一,乙？,二", "", "twice", [1, 3]),
        ("问题,答案（中文）,答案（英文）\n甲？,一,one", "", "twice", [1, 2]),
        ("甲？,一,科室\n乙？,二,窗口", "", "which_answer", [0]),
        ("问题,负责人\n通道堵塞,张三", "", "which_answer", [0]),
        ("序号,问题\n1,甲？\n2,乙？", "", "which_answer", [1]),
        ("问题\n甲？", "", "which_answer", [0]),
        ("主语,关系,内容\n甲,乙,丙", "", "which_end", [1]),
        ("标题,摘要,答案\n退费,规则,七日", "", "which_question", [2]),
        ("主语,关系,宾语,值\n甲,乙,丙,丁", "", "twice", [2, 3]),
        ("望乡桥,主跨,36米\n白鹭江,发源地,云栖山", "triples", "three_columns", [0, 1, 2]),
    ],
)
def test_an_ambiguous_layout_is_not_guessed(text, kind, code, columns):
    records = read(text, ".csv", kind)
    assert (records.found, records.doubt.code, records.doubt.columns) == (None, code, columns)
    assert [cells for _, cells in records.previews[0].rows] == [
        line.split(",") for line in text.splitlines()
    ]


def test_in_running_text_an_ambiguous_table_is_a_document():
    assert read("甲？\t一\t科室\n乙？\t二\t窗口", ".txt") is None


def test_headers_of_triples_outweigh_a_column_of_questions():
    assert len(read("问句,主语,关系,宾语\n桥多长？,望乡桥,主跨,36米").found.triples) == 1


@pytest.mark.parametrize(("header_row", "asked"), [(None, "乙"), (3, ""), (NO_HEADERS, "甲乙")])
def test_chosen_columns(header_row, asked):
    layouts = {EVERY_TABLE: Layout({"question": [2], "answer": [0]}, header_row)}
    found = read("汇总\n一,,甲\n二,,乙", ".csv", "faq", layouts).found
    assert "".join(pair.question for pair in found.pairs) == asked


def test_every_visible_worksheet_is_read_or_reported():
    def add(page):
        for name in ("第二批", "旧稿"):
            page.parent.create_sheet(name).append([f"{name}？", "二。"])
        page.parent["旧稿"].sheet_state = "hidden"
        page.parent.create_sheet("说明").append(["请勿改动表头"])

    records = read(workbook([["问题", "答案"], ["甲？", "一。"]], add), ".xlsx")
    assert [pair.place for pair in records.found.pairs] == ["Sheet!2", "第二批!1"]
    assert records.excerpts == {"说明!1": "请勿改动表头"}


PIECES = [
    *"=+-@'\",;|\t\\ 答？1",
    "问：",
    "||",
    "_x0041_",
    "#N/A",
    "𠀀",
    "1E+12",
    '="0"',
    "2024/1/2",
]
LINES = st.lists(st.sampled_from(PIECES), max_size=6).map("".join).map(str.strip).filter(bool)


def round_trip(suffix, columns, rows):
    output = BytesIO()
    WRITERS[suffix](Sheet(columns, rows), output)
    found = read(output.getvalue(), f".{suffix}").found
    assert not found.refused
    return found


@pytest.mark.parametrize("suffix", WRITERS)
@settings(max_examples=30)
@given(st.lists(st.tuples(LINES, st.lists(LINES, max_size=3), LINES, LINES), min_size=1))
def test_an_exported_bank_is_read_back(suffix, entries):
    columns = ("question", "similar", "answer", "evidence", "status", "origin")
    pairs = round_trip(suffix, columns, [(*entry, "draft", "manual") for entry in entries]).pairs
    assert [(p.question, list(p.similar), p.answer, p.evidence) for p in pairs] == entries


@pytest.mark.parametrize("suffix", WRITERS)
@settings(max_examples=30)
@given(st.lists(st.tuples(*[LINES.map(tidy)] * 3), min_size=1, unique=True))
def test_exported_triples_are_read_back(suffix, rows):
    triples = round_trip(suffix, ("subject", "relation", "object"), rows).triples
    assert [(triple.subject, triple.relation, triple.object) for triple in triples] == rows
