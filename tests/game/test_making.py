import re
from random import Random

from wenqu.graph.triple import Triple
from wenqu.knowledge.facts import Fact
from wenqu.packs import Pack
from wenqu.riddles.glyphs import parts
from wenqu.riddles.making import character_riddles, fact_riddles, lookalikes, triple_riddles

ZH = Pack("zh")
TITLES = {
    "林望海": "茶王",
    "周启元": "船王",
    "何静": "桥梁之母",
    "许南星": "糖王",
    "郑一舟": "布衣校长",
}
TRIPLES = [
    Triple(name, relation, value)
    for name, title in TITLES.items()
    for relation, value in [("称号", title), ("祖籍", "泉州"), ("职业", "商人")]
]


def by_answer(triples):
    return {draft.answer: draft for draft in triple_riddles(triples, ZH, Random(1))}


def test_a_riddle_from_triples_ends_on_the_clue_that_tells():
    draft = by_answer(TRIPLES)["林望海"]
    assert draft.text.endswith("人们称我“茶王”。猜猜我是谁？")
    assert draft.category == "人物"
    assert set(draft.distractors) == set(TITLES) - {"林望海"}
    assert "林望海的称号是茶王" in draft.explanation


def test_no_riddle_is_written_that_two_entities_fit():
    twin = [Triple("吴双", t.relation, t.object) for t in TRIPLES if t.subject == "林望海"]
    assert set(by_answer(TRIPLES + twin)) == set(TITLES) - {"林望海"}


def test_being_alone_in_the_graph_is_not_enough():
    assert "吴双" not in by_answer(
        [*TRIPLES, Triple("吴双", "职业", "医生"), Triple("吴双", "祖籍", "梅州")]
    )


def test_a_clue_never_gives_the_name_away():
    draft = by_answer([*TRIPLES, Triple("林望海", "别名", "望海先生")])["林望海"]
    assert "望海" not in draft.text
    assert draft.variants == ("望海先生",)


def test_a_relation_of_any_name_tells_if_its_values_are_distinct():
    marks = [
        Triple(f"{c}号井", "绰号", f"老{d}")
        for c, d in zip("甲乙丙丁戊己庚辛", "子丑寅卯辰巳午未", strict=True)
    ]
    drafts = by_answer([*marks, *(Triple(t.subject, "水质", "甘甜") for t in marks)])
    assert drafts["甲号井"].text.startswith("我的水质是甘甜，我的绰号是老子")


def test_a_riddle_from_facts_accepts_synonyms_and_never_offers_them_as_wrong():
    uses = {"锤子": "敲钉", "锯": "断木", "扳手": "拧螺母", "刨": "推平", "凿": "开孔"}
    facts = [Fact(tool, "UsedFor", use) for tool, use in uses.items()]
    facts += [Fact(tool, "IsA", "工具") for tool in [*uses, "榔头"]] + [
        Fact("榔头", "Synonym", "锤子")
    ]
    draft = next(d for d in fact_riddles(facts, ZH, Random(1)) if d.answer == "锤子")
    assert draft.variants == ("榔头",)
    assert "榔头" not in draft.distractors


def test_a_character_riddle_shares_a_part_with_each_character_that_it_quotes():
    drafts = list(character_riddles(ZH, Random(1)))
    assert len({draft.answer for draft in drafts}) == len(drafts) > 500
    for draft in drafts:
        own = parts(draft.answer) | {draft.answer}
        quoted = re.findall("“(.)”", draft.text)
        assert quoted, draft
        assert all(own & parts(character) for character in quoted), draft
        assert len({draft.answer, *draft.distractors}) == 5
        assert draft.answer not in draft.text


def test_lookalikes_share_a_part_but_are_never_the_same_parts_rearranged():
    with_tree, with_mouth = lookalikes("杏", ZH)
    assert "李" in with_tree
    assert "吹" in with_mouth
    assert not {"杏", "呆"} & {*with_tree, *with_mouth}
