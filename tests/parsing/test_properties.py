from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.parsing.files import column, docx, paragraph, passages, pdf, printed, texts
from wenqu.parsing import UnreadableFile

words = st.text("池水深浅温度票价人员开放堃𠮷", min_size=1, max_size=12)
sentences = st.builds(lambda word, times: f"{word}，" * times + "止。", words, st.integers(0, 12))
labels = st.sampled_from(["", "第三条 ", "2.1.4 ", "（一）", "1 ", "a) ", "问：", "注："])
lines = st.lists(st.builds(str.__add__, labels, sentences), min_size=1, max_size=7)
MARKUP = [
    *"\n\n\n|$#*`\\<>{}^_~\t -：。甲1",
    *["<table>", "</table>", "<tr>", "<td>", "<td rowspan=3>", "<td colspan=2>", "<sup>", "</sup>"],
    *["\n|---|---|\n", "$$", r"\frac", r"\sqrt", "```", "<!--", "-->", "<![", "&#", "==="],
    *[
        "第一条",
        "第一章",
        "1.1",
        "1.1.1",
        "表1 ",
        "续表",
        "注：",
        "目录",
        "单位：元",
        "名称",
        "式中",
    ],
]


def squeezed(parts):
    return "".join("".join(parts).split())


@given(lines, st.sampled_from(["a.md", "a.txt", "a.docx"]))
def test_no_character_is_lost_added_or_reordered(lines, name):
    source = docx("".join(map(paragraph, lines))) if name == "a.docx" else "\n".join(lines)
    assert squeezed(texts(source, name)) == squeezed(lines)


@settings(max_examples=25)
@given(lines, st.integers(20, 45))
def test_nor_in_a_pdf_however_it_is_wrapped(lines, width):
    lines = [line.replace("𠮷", "吉") for line in lines]
    rows = [line[i : i + width] for line in lines for i in range(0, len(line), width)]
    pages = [column(rows[start : start + 9]) for start in range(0, len(rows), 9)]
    assert squeezed(texts(pdf(*pages), "a.pdf")) == squeezed(lines)


@given(st.lists(st.builds(str.__mul__, sentences, st.integers(1, 40)), min_size=1, max_size=8))
def test_a_clause_of_any_length_is_cut_to_size_and_loses_nothing(items):
    lead_in, items = "第一条 规定如下：\n", [f"（{n}）{item}" for n, item in enumerate(items, 1)]
    found = texts(lead_in + "\n".join(items))
    assert all(text.startswith(lead_in) and len(text) <= 1200 for text in found)
    assert squeezed(text.removeprefix(lead_in) for text in found) == squeezed(items)
    assert len(found) == 1 or len(lead_in + "\n".join(items)) > 1200


@given(st.lists(st.lists(st.integers(0, 30), min_size=3, max_size=3), min_size=1, max_size=8))
def test_every_value_stays_under_its_own_header(grid):
    body = "".join(f"|池{n}|{a}|{b}|{c}|\n" for n, (a, b, c) in enumerate(grid))
    assert texts(f"表1 尺寸\n|名称|长|宽|深|\n|-|-|-|-|\n{body}") == [
        f"表1 尺寸｜名称: 池{n}；长: {a}；宽: {b}；深: {c}" for n, (a, b, c) in enumerate(grid)
    ]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(MARKUP), max_size=40), st.sampled_from(["a.md", "a.txt"]))
def test_any_markup_is_read_or_refused(parts, name):
    with suppress(UnreadableFile):
        assert all(passage.text.strip() for passage in passages("".join(parts), name))


@given(st.sampled_from(["a.docx", "a.pdf"]), st.floats(0, 1), st.binary(max_size=4))
def test_a_corrupted_file_is_read_or_refused(name, place, noise):
    data = docx(paragraph("周一闭馆。")) if name == "a.docx" else pdf(printed("周一闭馆。"))
    start = int(place * len(data))
    with suppress(UnreadableFile):
        assert passages(data[:start] + noise + data[start + 2 :], name)
