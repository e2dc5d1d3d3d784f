"""Files as people save them, read as questions and answers."""

from io import BytesIO

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tests.sheets.files import faq, pairs, workbook
from wenqu.parsing import UnreadableFile
from wenqu.sheets import BadSheet
from wenqu.sheets.headers import Ambiguous
from wenqu.sheets.writing import WRITERS, Sheet

PAIRS = [("几点开门？", "九点, 周一除外。"), ("在哪里？", "昇平楼。")]
CSV = '问题,答案\n几点开门？,"九点, 周一除外。"\n在哪里？,昇平楼。\n'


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
        ("问题，答案\n几点开门？，九点, 周一除外。\n在哪里？，昇平楼。", ".csv"),
        (
            "问题\t答案\nQuestion\tAnswer\n几点开门？\t九点, 周一除外。\n在哪里？\t昇平楼。\x1a",
            ".txt",
        ),
        ("序号;事项;答复;备注\n1;几点开门？;九点, 周一除外。;新\n2;在哪里？;昇平楼。;旧", ".csv"),
        ("1;几点开门？;九点, 周一除外。\n2;在哪里？;昇平楼。", ".csv"),
        ("须知\n1. 几点开门？\n\n答：九点, 周一除外。\n2、在哪里？\n答：昇平楼。", ".txt"),
        ("【问】几点开门？【答】九点, 周一除外。\nQ2. 在哪里？\nA2. 昇平楼。", ".txt"),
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
        "q,a,index,index,metadata\n甲？,丁,乙？,丙？,{}",
        'q,a,indexes\n甲？,丁,"1. 乙？\n2. 丙？",丁',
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
        ("牌号,旧牌号\nQ235,A3\nQ275,A5", ".csv"),
        ("问题,责任部门,整改期限\n通道堵塞,后勤处,三日\n灯具损坏,物业,五日", ".csv"),
        ("第一条 这是正文。\n问：可以吗？\n答：可以。", ".txt"),
        ("正文。" * 100 + "\n问：甲？\n答：乙。\n问：丙？\n答：丁。", ".txt"),
    ],
)
def test_other_tables_and_documents_are_no_faq(text, suffix):
    assert faq(text, suffix) is None


def test_maxkb_takes_the_title_where_there_is_no_question():
    headers = 'Section title (optional),"Section content (required, question answer)",Question'
    assert pairs(f"{headers}\n开放时间,九点。,\n地址,昇平楼。,在哪里？") == [
        ("开放时间", "九点。"),
        ("在哪里？", "昇平楼。"),
    ]


def test_ragflow_has_no_headers_and_lets_an_answer_run_on():
    text = "退费规则,七日内可退。\n怎么报名,带上：\n身份证\n在哪里报名,二楼。\n收费吗,免费。"
    assert pairs(text, ".txt") == [
        ("退费规则", "七日内可退。"),
        ("怎么报名", "带上：\n身份证"),
        ("在哪里报名", "二楼。"),
        ("收费吗", "免费。"),
    ]


def test_azure_escapes_line_breaks_and_its_follow_ups_are_drafts():
    read = faq("Question\tAnswer\tIsContextOnly\tQnaId\n甲？\t一\\n二\tFalse\t1\n乙？\t三\tTrue\t2")
    assert [(p.answer, p.status) for p in read.pairs] == [("一\n二", ""), ("三", "draft")]


def test_a_row_that_was_only_thought_to_be_headers_is_reported():
    read = faq("来电事由,口径\n几点开门？,九点。\n在哪里？,二楼。")
    assert (len(read.pairs), read.refused) == (2, (("1", "as_headers"),))


def test_cells_that_excel_spoiled_are_refused():
    read = faq('问题,答案\n电话？,1.38E+10\n温度？,#NAME?\n编号？,="007"')
    assert read.refused == (("2", "formula"), ("3", "formula"))
    assert [pair.answer for pair in read.pairs] == ["007"]


@pytest.mark.parametrize("as_table", [False, True])
def test_pairs_in_word(as_table):
    document, output = docx.Document(), BytesIO()
    document.add_heading("常见问题")
    if as_table:
        table = document.add_table(0, 2)
        for texts in [("问题", "答案"), *PAIRS]:
            for cell, text in zip(table.add_row().cells, texts, strict=True):
                cell.text = text
    else:
        for question, answer in PAIRS:
            document.add_paragraph(f"问：{question}\n答：{answer}")
    document.save(output)
    assert pairs(output.getvalue(), ".docx") == PAIRS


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


PIECES = [*"=+-@'\",;|\t\n\\ 答1", "_x0041_", "#N/A", "𠀀", "1E+12", '="0"']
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
    except (Ambiguous, BadSheet, UnreadableFile):
        return
    assert read is None or all(pair.question or pair.answer for pair in read.pairs)
