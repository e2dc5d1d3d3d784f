from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.bank.actions import edit
from apps.documents.actions.delete import delete
from apps.insights.actions.terms import set_term
from tests.samples import LENDING_RULES
from wenqu.answering.library import Document, Entry, Source
from wenqu.checking.conflicts import conflicts_among
from wenqu.checking.statements import statements_of, text_of
from wenqu.packs import Pack
from wenqu.parsing import Passage

PACK = Pack("zh")
REPORT = "/d/library/checks/conflicts/"


def source(number, text, title="管理规定"):
    passage = Passage(text, "", "", None, is_row="｜" in text)
    return Source(number, Document(number, f"{number}.md", title), passage)


def values(*holders):
    return [
        text_of(claim.holder)[slice(*mark)]
        for conflict in conflicts_among(holders, PACK)
        for claim in conflict
        for mark in claim.marks
    ]


@pytest.mark.parametrize(
    ("one", "other", "differing"),
    [
        ("第三条 图书的借阅期限为三十日。", "第九条 圖書借閱期限是20天。", ["三十日", "20天"]),
        ("阳台栏杆净高不应低于1.05m。", "阳台栏杆净高不得小于1.10m。", ["1.05m", "1.10m"]),
        (
            "私接电线的，处一万元以上三万元以下罚款。",
            "私接电线的，处1万元以上5万元以下罚款。",
            ["三万元", "5万元"],
        ),
        ("表1 收费｜车型: 货车；每小时: 8", "表3 收费｜车型: 货车；每小时: 10", ["8", "10"]),
        ("表1 收费｜车型: 货车；每小时: 8", "表1 收费｜车型: 客车；每小时: 10", []),
        ("阳台栏杆净高不应低于1.10m。", "阳台栏杆净高不应低于1100mm。", []),
        ("借书证的有效期为一年。", "借书证的有效期为12个月。", []),
        ("小型汽车的停车费为五元。", "大型汽车的停车费为十元。", []),
        ("楼梯踏步高度不应小于0.13m。", "楼梯踏步高度不应大于0.175m。", []),
        ("有下列行为的，罚款五元：\n（一）吸烟。", "有下列行为的，罚款十元：\n（一）撕书。", []),
        ("一级厂房的间距为10m。", "二级厂房的间距为12m。", []),
        ("当楼高大于24m时，走道净宽为1.2m。", "当楼高大于50m时，走道净宽为1.5m。", []),
        ("收费标准自2019年3月1日起施行。", "收费标准自2021年5月2日起施行。", []),
    ],
)
def test_what_conflicts(one, other, differing):
    assert values(source(1, one), source(2, other)) == differing


def test_two_provinces_may_differ_but_not_a_province_and_the_nation():
    own = source(1, "图书的借阅期限为三十日。", "广东省图书馆条例")
    assert not values(own, source(2, "图书的借阅期限为十日。", "浙江省图书馆条例"))
    assert values(own, source(2, "图书的借阅期限为十日。", "公共图书馆法"))


def test_two_entries_conflict():
    one, other = (
        Entry(1, "补办借书证的费用？", "五元。"),
        Entry(2, "借书证补办费用是多少？", "10元。"),
    )
    assert values(one, other) == ["五元", "10元"]


@given(st.text("借期为三十五万日年120.,，。；：: \n｜%m当时第百分之①㎡\u200b", max_size=40))
def test_any_text_gives_values_that_lie_in_it(text):
    for statement in statements_of(source(1, text), PACK):
        assert all(0 <= value.span[0] < value.span[1] <= len(text) for value in statement.values)


def test_the_report(domain, editor, api, add_document, work):
    def report():
        editor.post(REPORT), work()
        return api("get", "conflicts").json()["results"]

    add_document(domain)
    later = add_document(domain, "新规则.md", LENDING_RULES.replace("三十日", "二十日"))
    (conflict,) = report()
    assert "<mark>二十日</mark>" in editor.get(REPORT).text
    editor.post(f"{REPORT}{conflict['id']}/")
    assert [each["is_dismissed"] for each in report()] == [True]
    assert "二十日" not in editor.get(REPORT).text
    set_term(later, None, date(2020, 1, 1))
    assert "have changed since" in editor.get(REPORT).text
    assert report() == []
    set_term(later, None, None)
    assert len(report()) == 1
    delete(later)
    assert api("get", "conflicts").json()["results"] == []

    edit.add(
        domain, edit.Change("图书可以借阅多久？", "两周内归还即可。", [], "published"), editor.user
    )
    (conflict,) = report()
    marked = {side["text"][slice(*side["marks"][0])] for side in conflict["sides"]}
    assert marked == {"两周", "三十日"}
