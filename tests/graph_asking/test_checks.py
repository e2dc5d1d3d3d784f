import pytest

from wenqu.graph.asking.checks import faults, paraphrase_holds
from wenqu.graph.asking.form import ANSWER, Edge
from wenqu.graph.asking.prompt import Paraphrase
from wenqu.graph.asking.query import read_query

HOPS = "(JOIN (R 籍贯) (JOIN (R 创办人) 厦门大学))"
BOTH = "(AND (JOIN 所在地 厦门) (JOIN 创办人 陈嘉庚))"
EARLIEST = "(ARGMIN (JOIN 所在地 厦门) 创办时间)"


@pytest.mark.parametrize(
    ("query", "answer", "question", "expected"),
    [
        (HOPS, "福建同安", "亜的创办人是哪里人？", []),
        (HOPS, "福建同安", "亜是哪里人？", ["relation"]),
        (HOPS, "福建同安", "亜的创办人的籍贯是谁？", ["question word"]),
        (HOPS, "福建同安", "亜的创办人是福建同安哪里人？", ["invention", "answer"]),
        (BOTH, "集美大学", "位于亜且由仏创办的学校是哪所？", []),
        (BOTH, "集美大学", "位于亜且由亜创办的学校是哪所？", ["name"]),
        (BOTH, "集美大学", "位于亜且由仏创办的最大的学校是哪所？", ["constraint"]),
        ("(COUNT (JOIN 校董 陈嘉庚))", "集美大学", "亜的校董有多少位？", ["relation"]),
        (EARLIEST, "集美大学", "位于亜的学校中，哪所创办最早？", []),
        (EARLIEST, "集美大学", "位于亜的学校中，哪所创办最晚？", ["constraint"]),
    ],
)
def test_questions(query, answer, question, expected, pack):
    assert faults(question, read_query(query, pack), [answer], (), pack) == expected


@pytest.mark.parametrize(
    ("sentence", "holds"),
    [
        ("亜出生于仏", True),
        ("亜出生于福建仏", False),
        ("亜1874年出生于仏", False),
        ("亜和伝出生于仏", False),
        ("亜出生了", False),
    ],
)
def test_a_paraphrase_names_its_subgraph_and_nothing_else(sentence, holds, pack):
    atom = (Edge("陈嘉庚", "出生地", ANSWER),)
    assert paraphrase_holds(Paraphrase(atom, sentence), pack) is holds
