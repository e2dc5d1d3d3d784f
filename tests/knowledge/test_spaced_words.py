"""Facts in a language that sets its words apart and inflects them."""

import pytest

from wenqu.knowledge import starter_facts, starter_knowledge
from wenqu.knowledge.bridging import links_of, reworded
from wenqu.knowledge.facts import Fact, MemoryKnowledge
from wenqu.knowledge.mentions import mentions
from wenqu.knowledge.siblings import holds_for_word
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.sentences.evidence import Evidence, ranked_facts

PACK = Pack("en")
KNOWN = MemoryKnowledge(
    [
        Fact("tanker", "IsA", "vessel"),
        Fact("trawler", "IsA", "vessel"),
        Fact("hard hat", "Synonym", "helmet"),
        Fact("build", "Synonym", "construct"),
        Fact("building", "IsA", "structure"),
    ]
)


@pytest.mark.parametrize(
    ("text", "term", "found"),
    [
        ("dogs, a dog's lead and dogma", "dog", ["dogs", "dog's"]),
        ("the department's art", "art", ["art"]),
        ("two batteries", "battery", ["batteries"]),
        ("children and women", "child", ["children"]),
        ("works of art (framed)", "work of art", ["works of art"]),
        ("hard hats. a hard hatch", "hard hat", ["hard hats"]),
        ("he quitted, she is quitting", "quit", ["quitted", "quitting"]),
        ("a car park", "caring", []),
        ("class c++ only", "c++", ["c++"]),
    ],
)
def test_a_term_is_found_by_whole_words_in_any_form(text, term, found):
    assert [text[start:end] for start, end in mentions(text, term, PACK)] == found


def test_an_inflected_phrase_gives_way_to_the_documents_term():
    question = "who needs hard hats?"
    (link,) = links_of(question, KNOWN, PACK)
    assert reworded(question, [link]) == "who needs helmet?"
    assert link.leads_into("helmets must be worn")
    assert not link.leads_into("helmets and hard hats must be worn")


def test_a_word_with_facts_of_its_own_is_no_form_of_another():
    assert [link.term for link in links_of("how tall a building?", KNOWN, PACK)] == ["structure"]


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("vessels must fly the flag.", True),
        ("no person shall moor vessels here.", True),
        ("fishing vessels must fly the flag.", False),
        ("a vessel pays $5, and trawlers pay $9.", False),
    ],
)
def test_only_a_rule_on_the_whole_class_holds_for_a_member(text, holds):
    (link,) = links = links_of("what must tankers do?", KNOWN, PACK)
    assert holds_for_word(link, text, links, KNOWN, PACK) is holds


@pytest.mark.parametrize(("origin", "count"), [("conceptnet", 0), ("editor", 1), ("pack", 1)])
def test_a_crowds_fact_is_never_offered_for_a_reply(origin, count):
    evidence = Evidence("Do tankers pay?", "", Passage("Vessels pay $5."), (12, 14), "fact")
    known = MemoryKnowledge([Fact("tanker", "IsA", "vessel", origin)])
    assert len(ranked_facts(evidence, known, PACK)) == count


def test_the_pack_ships_facts_of_several_words():
    assert len(starter_facts(PACK)) > 1200
    assert not [fact for fact in starter_facts(PACK) if fact.start == fact.end]
    assert Fact("hard hat", "Synonym", "helmet") in starter_knowledge(PACK).about({"hard hat"})
