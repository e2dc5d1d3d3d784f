import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.graph.facts import FACTS
from wenqu.graph.answering.answer import link
from wenqu.graph.answering.typed import Typed
from wenqu.graph.memory import MemoryGraph
from wenqu.graph.names import members
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

ZH = Pack("zh")
OTHERS = [
    "陕西师范大学",
    "青岚华侨博物馆",
    "青岚第二中学",
    "南京",
    "福建省",
    "GB 50016",
    "约翰·史密斯",
]
GRAPH = MemoryGraph(
    [*FACTS, *(Triple(name, "编号", "-") for name in OTHERS)], ZH, [("南溟大学", "溟大")]
)


def named(question):
    found = link(Typed(question, ZH), GRAPH).values()
    return [entity.label for entities in found for entity in entities]


@pytest.mark.parametrize(
    ("question", "entity"),
    [
        ("林望海是哪里人", "林望海"),
        ("南溟大學的校訓", "南溟大学"),
        ("溟大的校训", "南溟大学"),
        ("橡胶伯是哪里人", "林望海"),
        ("林旺海是哪里人", "林望海"),
        ("南溟大雪的校训", "南溟大学"),
        ("海棠华桥博物馆几点开", "海棠华侨博物馆"),
        ("海棠华侨物博馆几点开", "海棠华侨博物馆"),
        ("海棠华侨物馆几点开", "海棠华侨博物馆"),
        ("福建的编号", "福建省"),
        ("ｇｂ５００１６的编号", "GB 50016"),
        ("约翰史密斯的编号", "约翰·史密斯"),
        ("作家李明生在哪里", "李明（作家）"),
        ("李明(演员)生在哪里", "李明（演员）"),
    ],
)
def test_a_name_is_found_however_it_is_typed(question, entity):
    assert named(question) == [entity]


@pytest.mark.parametrize(
    "question",
    [
        "林望山是哪里人",
        "山西师范大学的编号",
        "青岚第三中学的编号",
        "青岚华侨图书馆几点开",
        "南京大学的编号",
        "GB 500161的编号",
        "GB 50017的编号",
        "护照怎么办理",
    ],
)
def test_a_similar_name_is_another_thing(question):
    assert named(question) == []


def test_namesakes_are_all_found():
    assert named("李明生在哪里") == ["李明（作家）", "李明（演员）"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("甲乙、丙丁等", ["甲乙", "丙丁"]),
        ("《春》《秋》", ["《春》", "《秋》"]),
        ("1,200人", ["1,200人"]),
        ("张三（导演、编剧）", ["张三（导演、编剧）"]),
        ("先申请，再审核。", ["先申请，再审核。"]),
    ],
)
def test_only_a_list_has_members(value, expected):
    assert members(value, ZH) == expected


@given(st.text(max_size=12), st.text(max_size=12))
def test_no_text_around_a_name_hides_it(before, after):
    assert "南溟大学" in named(f"{before}，南溟大学，{after}")
