from wenqu.knowledge import starter_facts, starter_knowledge
from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack
from wenqu.text.normalise import fold

PACK = Pack("zh")


def test_the_pack_ships_thousands_of_folded_facts():
    facts = starter_facts(PACK)
    assert len(facts) > 4000
    assert all(fold(f.start + f.end, PACK) == f.start + f.end for f in facts)
    assert not [fact for fact in facts if fact.start == fact.end]


def test_a_fact_runs_from_the_everyday_word_to_the_official_one():
    assert Fact("货轮", "IsA", "船舶") in starter_knowledge(PACK).about({"货轮"})
    assert Fact("砼", "Synonym", "混凝土") in starter_knowledge(PACK).about({"砼"})
