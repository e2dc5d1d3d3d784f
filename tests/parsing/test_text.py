import pytest

from tests.parsing.files import passages, texts
from wenqu.parsing import parse_document

NOTICE = "泳池须知\n第一条 入场前请先淋浴，并戴好泳帽。\n第二条 儿童须由成人陪同。\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "gb18030", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_encodings_and_line_ends_make_no_difference(encoding, newline, name):
    assert texts(NOTICE.replace("\n", newline).encode(encoding), name) == NOTICE.split("\n")[1:3]


def test_utf8_that_is_mostly_signs_is_not_taken_for_gbk():
    assert texts("|注：a||甲|A|A|\n|-|-|-|-|-|") == ["注：a 甲 A"]


def test_big5():
    text = "第一條 入場前請先淋浴，並戴好泳帽。兒童須由成人陪同。"
    assert texts(text.encode("big5"), "a.txt") == [text]


def test_wrapped_lines_are_rejoined():
    lines = ["第一条 入场前请先淋浴并戴好泳帽，患有传染性皮肤病或者", "饮酒的人员不得入场。"]
    assert texts("\n".join(lines), "a.txt") == ["".join(lines)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("**注意：**详见[官网](https://example.org)。", "注意：详见官网。"),
        ("票价~~十元~~二十元。<!-- 草稿 -->", "票价二十元。"),
        ("池底为25*50*2的长方体。", "池底为25*50*2的长方体。"),
        ("菌落不超过10<sup>3</sup>个。", "菌落不超过10³个。"),
        (r"容积 $2 \times 10^{3} \mathrm{m}^3$ 以上。", "容积2×10³m³以上。"),
        (r"水深 $20 \sim 40 \mathrm{~cm}$ 为宜。", "水深20~40cm为宜。"),
        (r"水温 $26^{\circ}\mathrm{C}$ 为宜。", "水温26℃为宜。"),
        (r"取 $\frac{a}{2b}$ 计算。", "取a/(2b)计算。"),
        (r"取 $e^{\frac{-h}{6}}$ 计算。", "取e^((-h)/6)计算。"),
        ("成人$5，儿童$3。", "成人$5，儿童$3。"),
        ("输入<script>不会执行。", "输入<script>不会执行。"),
    ],
)
def test_markup_becomes_what_a_reader_sees(source, expected):
    assert texts(source) == [expected]


def test_code_says_nothing_about_structure():
    (passage,) = passages("运行：\n```\n# 注释\n第一条 示例\n```")
    assert (passage.heading, passage.clause) == ("", "")
    assert passage.text == "运行：\n# 注释\n第一条 示例"


def test_front_matter_gives_the_title():
    document = parse_document("---\ntitle: 须知\ntags: x\n---\n凭票入场。".encode(), "a.md", "zh")
    assert (document.title, [p.text for p in document.passages]) == ("须知", ["凭票入场。"])
