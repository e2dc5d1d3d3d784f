"""English files, names and answer sentences, none of which needs a model."""

import pytest

from tests.graph.english_facts import FACTS
from wenqu.graph.answering.answer import link
from wenqu.graph.answering.entities import resolve
from wenqu.graph.answering.path import Step
from wenqu.graph.answering.typed import Typed
from wenqu.graph.answering.walks import Walker
from wenqu.graph.answering.wording import Wording
from wenqu.graph.files import read_triple_tables
from wenqu.graph.files.rdf import read_rdf
from wenqu.graph.memory import MemoryGraph
from wenqu.graph.names import members
from wenqu.graph.triple import Triple
from wenqu.graph.words import worded
from wenqu.packs import Pack
from wenqu.sheets import read_tables

EN = Pack("en")
GRAPH = MemoryGraph(FACTS, EN)


def named(question):
    found = link(Typed(question, EN), GRAPH).values()
    return sorted(entity.label for entities in found for entity in entities)


def walk(name, relation, backward=False, graph=GRAPH):
    return Walker(graph, EN).one_hop(resolve([name], graph, EN)[name], Step(relation, backward))


def said(found, question="what?"):
    return Wording(EN).answer(question, found, 1)


@pytest.mark.parametrize(
    ("relation", "words"),
    [
        ("dateOfBirth", "date of birth"),
        ("/people/person/place_of_birth", "place of birth"),
        ("theater.play.productions", "productions"),
        ("dbo:almaMater", "alma mater"),
        ("Opening Hours", "opening hours"),
        ("hasAuthor", "author"),
        ("is a", "is a"),
        ("CEO", "CEO"),
    ],
)
def test_a_relation_is_spelt_out(relation, words):
    assert worded(relation, EN) == words


@pytest.mark.parametrize(
    ("question", "labels"),
    [
        ("who founded ASHGROVE COLLEGE", ["Ashgrove College"]),
        ("What is Nora Pemberton's birthplace?", ["Nora Pemberton"]),
        ("Where is AGC?", ["Ashgrove College"]),
        ("Who edits Lantern Press?", ["The Lantern Press Ltd"]),
        ("What does Zoe Quill edit?", ["Zoë Quill"]),
        ("How many schools are in Marlbury?", ["Marlbury", "school"]),
        ("Where was Nora Pembreton born?", ["Nora Pemberton"]),
        ("Who founded Tidway Academy?", ["Tideway Academy"]),
        ("Where was Sam Lee the painter born?", ["Sam Lee (painter)"]),
        ("Where was Sam Lee born?", ["Sam Lee (engineer)", "Sam Lee (painter)"]),
        ("When does the party start?", []),
        ("How big is Hall B?", []),
        ("Where was Dora Pemberton born?", []),
    ],
)
def test_names_are_linked_by_whole_words(question, labels):
    assert named(question) == labels


def test_a_possessive_stays_outside_the_name():
    typed = Typed("Where is Marlbury's station?", EN)
    assert [typed.folded[slice(*mention.span)] for mention in link(typed, GRAPH)] == ["marlbury"]


@pytest.mark.parametrize(
    ("value", "count"),
    [
        ("Ann Roe, Zoë Quill, and Tom Ash", 3),
        ("tours; talks", 2),
        ("March 3, 1990", 1),
        ("84,000", 1),
        ("Lantern Press, Inc.", 1),
        ("A small school, which is by the sea", 1),
    ],
)
def test_lists_are_told_from_other_commas(value, count):
    assert len(members(value, EN)) == count


@pytest.mark.parametrize(
    ("start", "sentence"),
    [
        (("Ashgrove College", "foundedBy"), "Ashgrove College was founded by Nora Pemberton."),
        (("Ashgrove College", "students"), "Ashgrove College has 2,400 students."),
        (("Marlbury", "population"), "The population of Marlbury is 12,500."),
        (
            ("Nora Pemberton", "foundedBy", True),
            "Ashgrove College and Tideway Academy were founded by Nora Pemberton.",
        ),
        (
            ("school", "type", True),
            "Ashgrove College, Tideway Academy and Quayside High School are each a school.",
        ),
    ],
)
def test_answers_are_sentences(start, sentence):
    assert said(walk(*start)).answer == sentence


def test_things_are_counted_and_a_stored_number_is_not():
    assert said(walk("Port Ellery", "located_in", True), "how many are in xxx?").short_answer == "3"
    assert said(walk("Tideway Academy", "students"), "how many go to xxx?").short_answer == "900"


def test_a_check_is_confirmed_only_by_the_whole_name():
    found = walk("Art", "teacher")
    assert said(found, "is ann roe the teacher of xxx?").answer.startswith("Yes, the teacher")
    assert said(found, "is joann roe the teacher of xxx?").polarity is None


def test_braces_in_a_triple_stay_text():
    graph = MemoryGraph([Triple("{values}", "code {0}", "{subject}")], EN)
    reply = said(walk("{values}", "code {0}", graph=graph))
    assert reply.answer == "The code 0 of {values} is {subject}."


def test_a_table_of_triples_is_read():
    data = b"Entity 1,Relationship,Entity 2\nArt,teacher,Ann Roe\nArt,room,Hall A\n"
    batch = read_triple_tables(read_tables(data, ".csv", "en"), "en")
    assert list(batch.triples) == [
        Triple("Art", "teacher", "Ann Roe"),
        Triple("Art", "room", "Hall A"),
    ]


def test_rdf_takes_english_labels_and_spells_out_predicates():
    turtle = """@prefix : <http://example.org/> .
    :a :label "白树学院"@zh, "Ashgrove"@en ; :foundedBy :Nora_Pemberton ."""
    assert list(read_rdf(turtle.encode(), "en").triples) == [
        Triple("Ashgrove", "also known as", "白树学院"),
        Triple("Ashgrove", "founded by", "Nora Pemberton"),
    ]
