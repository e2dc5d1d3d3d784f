import pytest

from tests.parsing.files import passages, texts


def piped(*rows):
    first, *rest = [f"| {row.replace(',', ' | ')} |" for row in rows]
    return "\n".join([first, "|" + " --- |" * (rows[0].count(",") + 1), *rest, ""])


def rows(table, caption="表1 票价"):
    found = [p.text for p in passages(f"说明如下。\n{caption}\n{table}") if p.is_row]
    assert all(text.startswith(f"{caption}｜") for text in found)
    return [text.partition("｜")[2] for text in found]


def test_a_row_names_its_table_its_unit_and_every_value():
    source = (
        f"2.1.1 票价见表2.1.1。\n表 2.1.1 票价\n单位：元\n{piped('票种,价格', '成人,30')}注：含税。"
    )
    assert [(p.clause, p.is_row, p.text) for p in passages(source)] == [
        ("2.1.1", False, "2.1.1 票价见表2.1.1。"),
        ("2.1.1", True, "表2.1.1 票价(元)｜票种: 成人；价格: 30"),
        ("2.1.1", False, "表2.1.1 票价(元)\n注：含税。"),
    ]


def test_merged_cells_and_a_header_of_two_rows():
    table = """<table><tr><td rowspan=2 colspan=2>票种</td><td colspan=2>价格</td></tr>
        <tr><td>平日</td><td>周末</td></tr>
        <tr><td rowspan=2>散客</td><td>成人</td><td>30</td><td>40</td></tr>
        <tr><td>儿童</td><td colspan=2>15</td></tr></table>"""
    assert rows(table) == [
        "票种: 散客 成人；价格 平日: 30；价格 周末: 40",
        "票种: 散客 儿童；价格 平日、周末: 15",
    ]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        pytest.param(
            ["票种,价格,价格", "票种,平日,周末", "成人,30,30"],
            ["票种: 成人；价格 平日: 30；价格 周末: 30"],
            id="merges shown by repetition",
        ),
        pytest.param(
            ["票种,价格,票种,价格", "成人,30,老人,10"],
            ["票种: 成人；价格: 30", "票种: 老人；价格: 10"],
            id="folded",
        ),
        pytest.param(
            ["次数,10,20", "价格,280,520", "次数,30,50", "价格,720,1100"],
            [f"次数: {n}；价格: {p}" for n, p in [(10, 280), (20, 520), (30, 720), (50, 1100)]],
            id="sideways and continued",
        ),
        pytest.param(
            ["场次,早场,午场,夜场", "价格,20,30,25"],
            ["场次: 早场；价格: 20", "场次: 午场；价格: 30", "场次: 夜场；价格: 25"],
            id="sideways under words of one kind",
        ),
        pytest.param(
            ["商品,单价,数量,合计", "泳帽,5,3,15"],
            ["商品: 泳帽；单价: 5；数量: 3；合计: 15"],
            id="one upright row",
        ),
        pytest.param(
            ["票种,价格", "成人,30", "票种,价格", "儿童,15"],
            ["票种: 成人；价格: 30", "票种: 儿童；价格: 15"],
            id="header repeated",
        ),
        pytest.param(
            ["票种,价格", "成人 儿童,30 15"],
            ["票种: 成人；价格: 30", "票种: 儿童；价格: 15"],
            id="two rows in one",
        ),
        pytest.param(
            ["事项名称,办理年卡", "办理时限,三天", "咨询电话,12345"],
            ["事项名称: 办理年卡", "办理时限: 三天", "咨询电话: 12345"],
            id="particulars with no header",
        ),
        pytest.param(
            ["单位,电话", "建设单位,123", "监理单位,456"],
            ["单位: 建设单位；电话: 123", "单位: 监理单位；电话: 456"],
            id="labels under a true header",
        ),
        pytest.param(
            ["水深,面积", "1<h<3,50m<sup>2</sup>"], ["水深: 1<h<3；面积: 50m²"], id="signs"
        ),
    ],
)
def test_shapes_of_table(table, expected):
    assert rows(piped(*table)) == expected


def test_a_section_row_joins_the_caption():
    table = piped("票种,时长,价格", "室内,室内,室内", "成人,2h,30", "室外,室外,室外", "成人,3h,20")
    assert texts(f"表1 票价\n{table}") == [
        "表1 票价 室内｜票种: 成人；时长: 2h；价格: 30",
        "表1 票价 室外｜票种: 成人；时长: 3h；价格: 20",
    ]


@pytest.mark.parametrize(
    ("above", "caption"),
    [("", "二、收费"), ("散客票价\n", "散客票价"), ("单位：元\n", "二、收费(元)")],
)
def test_a_table_with_no_numbered_caption(above, caption):
    source = f"# 须知\n## 二、收费\n{above}{piped('票种,价格', '成人,30')}"
    assert texts(source) == [f"{caption}｜票种: 成人；价格: 30"]


def test_a_table_belongs_to_the_clause_that_cites_it_wherever_it_is_printed():
    table = piped("票种,价格", "成人,30")
    source = f"2.1.1 见表2.1.1。\n2.1.2 不退票。\n表2.1.1 甲\n{table}"
    source += f"表2.1.3 乙\n{table}2.1.3 见表2.1.3。"
    assert [p.clause for p in passages(source) if p.is_row] == ["2.1.1", "2.1.3"]


def test_a_clause_resumes_after_its_table():
    source = (
        f"2.1.1 收费如下：\n1 散客见下表；\n表1 票价\n{piped('票种,价格', '成人,30')}2 团体八折。"
    )
    assert texts(source)[0] == "2.1.1 收费如下：\n1 散客见下表；\n2 团体八折。"


def test_tabs_make_a_table_but_not_after_a_number():
    assert rows_of_text("票种\t价格\n成人\t30\n儿童\t15") == [
        "票价｜票种: 成人；价格: 30",
        "票价｜票种: 儿童；价格: 15",
    ]
    assert not rows_of_text("1.0.1\t凭票入场\n1.0.2\t对号入座\n1.0.3\t不得退票")


def rows_of_text(source):
    return [p.text for p in passages(source, "票价.txt") if p.is_row]
