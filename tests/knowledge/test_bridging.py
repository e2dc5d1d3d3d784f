import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenqu.answering.respelling import respelt
from wenqu.knowledge import starter_knowledge
from wenqu.knowledge.bridging import links_of, reworded, worth_following
from wenqu.knowledge.facts import Fact, MemoryKnowledge
from wenqu.knowledge.siblings import holds_for_word
from wenqu.packs import Pack
from wenqu.reading.quantities import has_wrong_unit

PACK = Pack("zh")
STARTER = starter_knowledge(PACK)


def terms(question, knowledge=STARTER):
    return {link.term for link in links_of(question, knowledge, PACK)}


def test_links_lead_upward_and_at_most_two_steps():
    assert {"祖父", "祖父母", "近亲属"} <= terms("我爷爷能申请吗")
    assert terms("货轮") == {"船舶", "交通运输工具"}
    assert not terms("船舶")


def test_a_word_inside_another_is_not_linked():
    assert "中国公民" not in terms("外国人")


def test_conceptnet_is_not_chained_and_counts_only_where_documents_lack_the_word():
    rows = [("舢舨", "IsA", "船只"), ("船只", "IsA", "工具"), ("舢舨", "Antonym", "巨轮")]
    crowd = MemoryKnowledge(Fact(*row, "conceptnet") for row in rows)
    (link,) = links_of("舢舨要登记吗", crowd, PACK)
    assert link.term == "船只"
    assert not link.is_trusted
    assert worth_following([link], ["船只应当登记"]) == [link]
    assert not worth_following([link], ["船只应当登记", "舢舨不必登记"])


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("船舶进港应当报告。", True),
        ("对船舶实施检查。", True),
        ("渔业船舶进港应当报告。", False),
        ("小型船舶进港应当报告。", False),
        ("船舶应当登记。渔船进港应当报告。", False),
        ("船舶应当登记，货轮除外。", False),
    ],
)
def test_a_rule_on_a_sibling_does_not_carry_over(text, holds):
    links = links_of("货轮进港要报告吗", STARTER, PACK)
    assert any(holds_for_word(link, text, links, STARTER, PACK) for link in links) == holds


@given(st.lists(st.sampled_from(["砼", "钢筋", "爷爷", "奶奶", "的", "(", " ", "𠮷", "3"])))
def test_rewording_keeps_what_is_not_linked(words):
    question = "".join(words)
    links = links_of(question, STARTER, PACK)
    assert all(question[slice(*link.span)] == link.word for link in links)
    assert [reworded(question, links).count(c) for c in "的(𠮷3"] == [
        question.count(c) for c in "的(𠮷3"
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("峻工验收谁组织", "竣工验收谁组织"),
        ("护找丢了", "护照丢了"),
        ("是用什么验收", "是用什么验收"),
        ("峻岭在哪", "峻岭在哪"),
    ],
)
def test_a_slip_of_sound_is_mended_from_the_documents(typed, meant):
    assert respelt(typed, ["竣工验收", "使用护照"], (), PACK) == meant


@pytest.mark.parametrize(
    ("question", "answer", "wrong"),
    [
        ("车棚至少几平米", "2.4m", True),
        ("超载罚多少钱", "十五日", True),
        ("证书管多久", "二千元", True),
        ("车棚至少几平米", "12m2", False),
        ("超载罚多少钱", "违法所得三倍,拘留五日", False),
        ("通道多宽", "2.65", False),
        ("谁来处罚", "二千元", False),
    ],
)
def test_an_amount_must_be_of_the_sort_asked_for(question, answer, wrong):
    assert has_wrong_unit(question, answer, PACK) == wrong
