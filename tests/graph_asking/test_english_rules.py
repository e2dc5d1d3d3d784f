"""What the English pack's rules write and refuse, without the writer."""

from decimal import Decimal

import pytest

from tests.graph.english_facts import FACTS
from wenqu.graph.asking.checks import faults
from wenqu.graph.asking.composing import compose
from wenqu.graph.asking.extraction import from_pair, from_passage
from wenqu.graph.asking.form import ANSWER, Edge
from wenqu.graph.asking.grammar import say
from wenqu.graph.asking.literal import statements
from wenqu.graph.asking.magnitudes import magnitude
from wenqu.graph.asking.names import gives_away
from wenqu.graph.asking.prompt import question_prompt
from wenqu.graph.asking.query import read_query
from wenqu.graph.asking.row_forms import subgraph_in
from wenqu.graph.asking.running import run
from wenqu.graph.asking.slotting import filled
from wenqu.graph.asking.templates import learn_templates
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

EN = Pack("en")


@pytest.mark.parametrize(
    ("relation", "value", "question", "statement"),
    [
        ("mayor", "Ann Roe", "Who is the mayor of X?", "The mayor of X is Ann Roe."),
        ("founded", "1921", "When was X founded?", "X was founded in 1921."),
        ("founded", "6 April 1921", "When was X founded?", "X was founded on 6 April 1921."),
        ("founded", "Tideway Academy", "What did X found?", "X founded Tideway Academy."),
        ("managedBy", "Ann Roe", "Who manages X?", "X is managed by Ann Roe."),
        ("written by", "Ann Roe", "Who wrote X?", "X was written by Ann Roe."),
        ("located_in", "Marlbury", "Where is X located?", "X is located in Marlbury."),
        ("supplies", "rope", "What does X supply?", "X supplies rope."),
        ("seats", "300", "How many seats does X have?", "X has 300 seats."),
        (
            "member of",
            "Harbour Trust",
            "What is X a member of?",
            "X is a member of the Harbour Trust.",
        ),
        ("type", "island", "What is X?", "X is an island."),
    ],
)
def test_a_relation_is_said_in_its_voice(relation, value, question, statement):
    assert say("question", relation, [value], EN, s="X") + "?" == question
    assert statements([Triple("X", relation, value)], EN) == statement


@pytest.mark.parametrize(
    ("query", "question", "answers"),
    [
        (
            "SELECT ?x { <Ashgrove College> <foundedBy> ?y . ?y <birthplace> ?x }",
            "What is the birthplace of the person that founded 亜?",
            ("Marlbury",),
        ),
        (
            "(COUNT (AND school (JOIN foundedBy <Nora Pemberton>)))",
            "How many schools founded by 亜 are there?",
            ("Ashgrove College", "Tideway Academy"),
        ),
        (
            "(ARGMAX school students)",
            "Of the schools, which has the most students?",
            ("Ashgrove College",),
        ),
        (
            "(AND school (gt founded 1950))",
            "What are the schools founded after 亜?",
            ("Quayside High School", "Tideway Academy"),
        ),
    ],
)
def test_a_query_is_run_and_composed(query, question, answers):
    subgraph = run(read_query(query, EN), FACTS, EN)
    rule = compose(subgraph, [], lambda r, o: say("question", r, o, EN, s="亜") + "?", EN)
    assert (rule, subgraph.answers) == (question, answers)


@pytest.mark.parametrize(
    ("question", "fault"),
    [
        ("Of the schools located in 亜, which was founded first?", None),
        ("Of the schools located in 亜, which was founded most recently?", "constraint"),
        ("Of the schools located in Leeds, which was founded first?", "name"),
        ("Of the Catholic schools located in 亜, which was founded first?", "invention"),
        ("Of the museums located in 亜, which was founded first?", "class"),
        ("Of the schools located in 亜, which closed first?", "relation"),
    ],
)
def test_checks(question, fault):
    form = read_query("(ARGMIN (AND school (JOIN located_in <Port Ellery>)) founded)", EN)
    found = faults(question, form, ["Ashgrove College"], [], EN)
    assert fault in found if fault else not found


def test_a_verb_may_not_be_turned_round():
    form = read_query("SELECT ?x { <Ann Roe> <reports to> ?y . ?y <born in> ?x }", EN)
    assert faults("Where was the person who reports to 亜 born?", form, ["Vale"], [], EN)
    assert not faults("Where was the person that 亜 reports to born?", form, ["Vale"], [], EN)


@pytest.mark.parametrize(
    ("value", "size", "unit"),
    [
        ("6 April 1921", "1921.0406", "date"),
        ("April 6, 1921", "1921.0406", "date"),
        ("1921-04-06", "1921.0406", "date"),
        ("$2.4 million", "2400000", "$"),
        ("1,450 metres", "1450", "m"),
        ("3 years", "3", "year"),
    ],
)
def test_magnitudes(value, size, unit):
    assert magnitude(value, EN) == (Decimal(size), unit)


def test_a_room_is_no_date_and_money_keeps_its_sign():
    assert magnitude("Room 2041", EN) is None
    fees = [Triple("Art", "fee", "$40"), Triple("Judo", "fee", "$2.50")]
    assert run(read_query("SELECT (SUM(?x) AS ?n) { ?y <fee> ?x }", EN), fees, EN).total == "$42.5"


def test_an_answer_is_given_away_only_by_whole_words():
    assert gives_away("Where is Marlbury Library?", ["Marlbury"], EN)
    assert not gives_away("When does the party start?", ["Art"], EN)


def test_a_name_gets_its_article_once():
    for template in ("Who runs 亜?", "Who runs the 亜?"):
        assert filled(template, {"亜": "Harbour Trust"}, EN) == "Who runs the Harbour Trust?"


def test_templates_are_learned_without_small_talk_or_other_names():
    pairs = [
        ("hi, who's the mayor of Marlbury please", Triple("Marlbury", "mayor", "Ann Roe")),
        ("Who founded Tideway in Kent?", Triple("Tideway", "founder", "Nora Pemberton")),
    ]
    assert learn_templates(pairs, EN) == {"mayor": "Who is the mayor of <SUB>?"}


def test_triples_are_proposed_from_facts_and_not_from_rules():
    text = "The Harbour Trust was founded in 1965. Any Trust must be located in Marlbury."
    assert [p.triple for p in from_passage(text, EN)] == [
        Triple("Harbour Trust", "founded", "1965")
    ]
    (found,) = from_pair("What is the capital of Estmark?", "The capital of Estmark is Vale.", EN)
    assert found.triple == Triple("Estmark", "capital", "Vale")


def test_a_list_reads_alike_with_paths_and_unnamed_nodes_or_without():
    paths = [
        ["Ann Roe", "/people/person/education", "_:b0"],
        ["_:b0", "/education/education/institution", "Tideway"],
        ["Ann Roe", "/book/author/works_written", "_:b1"],
        ["Ann Roe", "/people/person/place_of_birth", "Marlbury"],
    ]
    plain = [["ann roe", "place of birth", "marlbury"], ["ann roe", "institution", "tideway"]]
    one = subgraph_in({"triples": paths, "answers": ["Tideway"]}, EN)
    other = subgraph_in({"triples": plain, "answers": ["tideway"]}, EN)
    assert one.form.edges[-1] == Edge("Ann Roe", "institution", ANSWER)
    assert len({question_prompt(s.form, s.answers, [], EN, s.opening) for s in (one, other)}) == 1


def test_a_long_list_is_cut_and_keeps_each_relation():
    triples = [["Marlbury", "streets", f"Street {n}"] for n in range(90)]
    triples.append(["Marlbury", "mayor", "Ann Roe"])
    form = subgraph_in({"triples": triples, "answers": ["Ann Roe"]}, EN).form
    assert form.relations == {"streets", "mayor"}
    assert len(form.edges) < 10


def test_a_list_with_no_answers_asks_for_all_of_its_last_relation():
    triples = [["Harbour Trust", "member", f"Club {number}"] for number in range(12)]
    assert list(subgraph_in({"triples": triples}, Pack("en")).form.names) == ["Harbour Trust"]
