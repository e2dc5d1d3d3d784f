import pytest

from wenqu.graph.asking.templates import TemplateError, check_template, learn_templates
from wenqu.graph.triple import Triple

ORIGIN = Triple("陈嘉庚", "籍贯", "福建同安")
POPULATION = Triple("新加坡（东南亚国家）", "人口", "592万")


def test_the_shortest_question_that_names_the_relation_wins(pack):
    questions = ["新加坡一共有多少人口？", "你知道新加坡人口有多少吗", "新加坡多大？", "新加坡人口"]
    learned = learn_templates([(question, POPULATION) for question in questions], pack)
    assert learned == {"人口": "<SUB>人口有多少？"}


def test_a_relation_may_be_reworded(pack):
    assert learn_templates([("陳嘉庚是哪里人？", ORIGIN)], pack) == {"籍贯": "<SUB>是哪里人？"}


def test_a_correction_beats_a_shorter_question(pack):
    pairs, corrected = [("陈嘉庚籍贯是哪？", ORIGIN)], [("陈嘉庚的老家在什么地方？", ORIGIN)]
    assert learn_templates(pairs, pack, corrected) == {"籍贯": "<SUB>的老家在什么地方？"}


@pytest.mark.parametrize(
    "question",
    [
        "他是哪里人？",
        "陈嘉庚是福建同安人吗？",
        "1874年出生的陈嘉庚是哪里人？",
        "新加坡的陈嘉庚是哪里人？",
    ],
)
def test_a_question_that_suits_no_other_subject_teaches_nothing(question, pack):
    assert learn_templates([(question, ORIGIN)], pack) == {}


def test_an_editors_template_is_tidied(pack):
    assert check_template(" <sub>是哪里人？\n", pack) == "<SUB>是哪里人？"


@pytest.mark.parametrize("text", ["是哪里人？", "<SUB>和<SUB>？", "<SUB>？", "<SUB>" + "长" * 200])
def test_a_bad_template_is_refused(text, pack):
    with pytest.raises(TemplateError):
        check_template(text, pack)
