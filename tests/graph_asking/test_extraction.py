import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenqu.graph.asking.extraction import from_pair, from_passage
from wenqu.packs import Pack


def facts(proposals):
    return [f"{p.triple.subject} {p.triple.relation} {p.triple.object}" for p in proposals]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("陈嘉庚是哪里人？", "福建同安", ["陈嘉庚 籍贯 福建同安"]),
        ("陈嘉庚是哪里人？", "陈嘉庚是福建同安人。", ["陈嘉庚 籍贯 福建同安"]),
        ("谁创立了华侨联合会？", "吴世荣创立了华侨联合会。", ["华侨联合会 创立者 吴世荣"]),
        ("请问新加坡人口有多少？", "592万", ["新加坡 人口 592万"]),
        ("厦门大学是哪一年创办的", "厦门大学创办于1921年。", ["厦门大学 创办时间 1921年"]),
        ("泉州的特产有哪些？", "铁观音、德化瓷", ["泉州 特产 铁观音", "泉州 特产 德化瓷"]),
        ("护照丢了怎么办？", "到公安机关挂失。", []),
        ("他的籍贯是哪里？", "福建", []),
        ("厦门大学的校训是什么？", "不清楚，请咨询学校。", []),
    ],
)
def test_pairs(question, answer, expected, pack):
    assert facts(from_pair(question, answer, pack)) == expected


def test_clauses_share_their_sentences_subject(pack):
    first = "厦门大学（简称厦大）位于福建厦门，由陈嘉庚创办，创办于1921年。"
    found = from_passage(first + "申请人应当毕业于正规大学。它位于海边。", pack)
    assert facts(found) == [
        "厦门大学 所在地 福建厦门",
        "厦门大学 创办者 陈嘉庚",
        "厦门大学 创办时间 1921年",
    ]
    assert {proposal.evidence for proposal in found} == {first}


def test_a_known_subject_need_not_look_like_a_name(pack):
    assert from_passage("读书会成立于1990年。", pack) == []
    assert facts(from_passage("读书会成立于1990年。", pack, {"读书会"})) == [
        "读书会 成立时间 1990年"
    ]


WORDS = [
    "厦门",
    "的",
    "是",
    "位于",
    "谁",
    "创办",
    "了",
    "由",
    "，",
    "。",
    "、",
    "（",
    "）",
    " ",
    "1921年",
]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=10).map("".join)


@given(TEXTS, TEXTS)
def test_no_proposal_has_a_blank_part(question, text):
    pack = Pack("zh")
    for proposal in from_pair(question, text, pack) + from_passage(text, pack):
        triple = proposal.triple
        assert all(part.strip() for part in (triple.subject, triple.relation, triple.object))
        assert proposal.evidence in question + text
