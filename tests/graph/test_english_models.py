"""English questions answered from the graph, and drafted from it, with the pack's models."""

import pytest

from tests.graph.english_facts import FACTS
from wenqu.answering.reply import Outcome
from wenqu.graph.answering import answer_from_graph
from wenqu.graph.asking.rows import questions_for_rows
from wenqu.graph.asking.single import draft_triples
from wenqu.graph.asking.templates import Known
from wenqu.graph.memory import MemoryGraph
from wenqu.packs import Pack

EN = Pack("en")
GRAPH = MemoryGraph(FACTS, EN)


@pytest.mark.parametrize(
    ("question", "short"),
    [
        ("Who started Ashgrove College?", "Nora Pemberton"),
        ("How many people live in Marlbury?", "12,500"),
        ("Where was the founder of Tideway Academy born?", "Marlbury"),
        ("How many schools did Nora Pemberton found?", "2"),
    ],
)
def test_answers(question, short):
    assert answer_from_graph(question, GRAPH, EN).short_answer == short


@pytest.mark.parametrize(
    "question",
    [
        "What is the deposit for Hall A?",
        "When did Nora Pemberton die?",
        "What was the population of Marlbury in 1950?",
        "Which schools are not in Marlbury?",
    ],
)
def test_declines(question):
    assert answer_from_graph(question, GRAPH, EN) is None


def test_a_namesake_is_asked_about():
    assert answer_from_graph("Where was Sam Lee born?", GRAPH, EN).outcome is Outcome.CLARIFY


def test_a_draft_names_its_subject_and_states_its_triple():
    (draft,) = draft_triples([FACTS[0]], Known(), EN)
    assert draft.question.startswith("Who ")
    assert "Ashgrove College" in draft.question
    assert draft.answer == "Ashgrove College was founded by Nora Pemberton."


def test_rows_get_questions_with_their_names_as_given():
    triples = [["Estmark", "anthem", "Ode to Vale"], ["Estmark", "currency_used", "crown"]]
    rows = [
        {"logical_form": "(COUNT (AND school (JOIN located_in <São Tomé>)))"},
        {"triples": triples, "answers": ["crown"]},
    ]
    counted, listed = questions_for_rows(rows, "en")
    assert counted.startswith("How many schools")
    assert "São Tomé" in counted
    assert "Ode to Vale" in listed
    assert "crown" not in listed
