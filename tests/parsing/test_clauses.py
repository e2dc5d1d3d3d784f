import pytest

from tests.parsing.files import passages, texts
from wenqu.parsing import parse_document


def outline(source, name="文件.txt"):
    return [(passage.heading, passage.clause) for passage in passages(source, name)]


def test_an_article_keeps_its_items_and_knows_its_headings():
    article = "第二条 下列物品不得带入：\n（一）明火；\n（二）宠物。\n导盲犬除外。"
    source = f"游泳馆规则\n第一章 总　则\n第一条 凭票入场。\n第二章 入场\n第一节 安检\n{article}"
    document = parse_document(source.encode(), "a.txt", "zh")
    assert document.title == "游泳馆规则"
    assert [(p.heading, p.clause, p.text) for p in document.passages] == [
        ("第一章 总则", "第一条", "第一条 凭票入场。"),
        ("第二章 入场 > 第一节 安检", "第二条", article),
    ]


def test_an_item_is_not_taken_for_the_next_chapter():
    source = "1 总则\n1.0.1 泳池应有：\n1 扶梯\n2 标志\n2 水质\n2.1 检测\n2.1.1 每日检测。"
    assert outline(source) == [("1 总则", "1.0.1"), ("2 水质 > 2.1 检测", "2.1.1")]


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("第十条之一 儿童须有人陪同。", "第十条之一"),
        ("第 12 条 儿童须有人陪同。", "第12条"),
        ("第十二條 兒童須有人陪同。", "第十二條"),
        ("**第十二条** 儿童须有人陪同。", "第十二条"),
        ("3.1.2儿童须有人陪同。", "3.1.2"),
        ("3．1．2 儿童须有人陪同。", "3.1.2"),
        ("3.1.1A 儿童须有人陪同。", "3.1.1A"),
        ("B.0.1 儿童须有人陪同。", "B.0.1"),
        ("3.1.2 ~3.1.4 这三条都为儿童而设。", "3.1.2"),
    ],
)
def test_ways_of_numbering_a_clause(line, label):
    assert [p.clause for p in passages(f"3.1.1 凭票入场。\n{line}")] == ["3.1.1", label]


@pytest.mark.parametrize(
    "line",
    [
        "第三条规定的人员免票。",
        "1.5倍票价适用于夜场。",
        "2.5 m 以上为深水区。",
        "3.2.1条的规定同样适用。",
    ],
)
def test_a_quantity_or_a_reference_opens_no_clause(line):
    assert texts(f"第九条 凭票入场。\n{line}") == [f"第九条 凭票入场。\n{line}"]


def test_a_very_long_clause_is_cut_between_items_under_its_lead_in():
    lead_in = "第五条 救生员应当做到："
    items = [f"{number} {'巡视水面' * 25}；" for number in range(1, 31)]
    found = passages("\n".join([lead_in, *items]))
    assert len(found) == 3
    assert all(p.clause == "第五条" and len(p.text) <= 1200 for p in found)
    assert {p.text.split("\n")[0] for p in found} == {lead_in}
    assert [line for p in found for line in p.text.split("\n")[1:]] == items


def test_a_list_in_prose_stays_with_its_lead_in():
    listed = "\n".join(["办卡需要：", *(f"（{n}）{'有效证件' * 15}；" for n in range(1, 11))])
    assert texts(f"## 办卡\n{listed}\n## 退卡\n随时可退。") == [listed, "随时可退。"]


def test_each_question_stays_with_its_answer():
    pairs = ["问：几点开门？\n答：九点。\n" + "节假日另行通知。" * 70, "问：能停车吗？\n答：能。"]
    assert texts("\n".join(pairs), "问答.txt") == pairs


@pytest.mark.parametrize("heading", ["条文说明\n", ""])
def test_a_commentary_is_told_from_the_clauses_it_explains(heading):
    source = (
        f"1.0.1 适用于泳池。\n2.0.1 每日检测。\n{heading}1.0.1 本条说明范围。\n2.0.1 沿用旧例。"
    )
    assert [h for h, _ in outline(source)] == ["", "", "条文说明", "条文说明"]


def test_the_table_of_contents_is_dropped():
    source = "泳池规则\n目录\n第一章 总则\n第二章 入场……3\n第一章 总则\n第一条 凭票入场。"
    assert texts(source, "a.txt") == ["第一条 凭票入场。"]


def test_a_heading_with_nothing_under_it_is_not_lost():
    assert texts("## 周一闭馆\n## 票价\n每人十元。") == ["周一闭馆", "每人十元。"]


def test_the_file_name_stands_in_for_a_missing_title():
    assert parse_document("第一条 凭票入场。".encode(), "泳池规则.TXT", "zh").title == "泳池规则"
