import pytest

from wenqu.knowledge.facts import Fact, MemoryKnowledge
from wenqu.packs import Pack
from wenqu.riddles import Evidence, Kind
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.panel import MODEL_FREE
from wenqu.riddles.puzzle import Puzzle

ZH = Pack("zh")
LONG_EARS = "耳朵长长尾巴短，红红眼睛爱吃萝卜"


def found(solver, riddle, hint, word, knowledge=None):
    return MODEL_FREE[solver](Puzzle.read(riddle, hint, ZH, knowledge))(word)


@pytest.mark.parametrize(
    ("riddle", "answer", "step"),
    [
        ("日月同辉", "明", Evidence(Kind.PARTS, ("日", "月"), "明")),
        ("姑娘骑骏马", "妈", Evidence(Kind.NAMED, ("姑娘",), "女")),
        ("村头一人", "休", Evidence(Kind.TAKEN, ("村",), "木", "头")),
        ("村尾一人", "付", Evidence(Kind.TAKEN, ("村",), "寸", "尾")),
        ("想而无心", "相", Evidence(Kind.REMOVED, ("想", "心"), "相", "无")),
        ("林里有，村里有，城里没有", "木", Evidence(Kind.TAKEN, ("村",), "木")),
        ("有水能养鱼，有土能种田", "也", Evidence(Kind.PARTS, ("土", "也"), "地")),
    ],
)
def test_a_character_is_built_by_the_riddle_s_operations(riddle, answer, step):
    assert step in found("assembly", riddle, "打一字", answer).evidence
    assert not found("assembly", riddle, "打一字", "鹅").evidence


def test_an_operator_takes_only_the_part_that_it_names():
    head, tail = (found("assembly", "村头一人", "打一字", c).measures["built"] for c in "休付")
    assert head > tail


def test_an_answer_can_spell_out_the_riddle():
    finding = found("glyph", "皇", "打一成语", "白玉无瑕")
    assert Evidence(Kind.PARTS, ("白", "王"), "皇") in finding.evidence
    assert not found("glyph", "皇", "打一成语", "胸有成竹").measures["spelled"]


def test_a_pun_needs_another_character_with_the_same_sound():
    assert found("pinyin", "旧的", "", "舅舅").evidence == (
        Evidence(Kind.SOUND, ("旧",), "舅", "jiù"),
    )
    assert not found("pinyin", "旧的", "", "旧书").evidence


def test_a_word_is_reread_through_the_dictionary():
    assert (
        Evidence(Kind.SENSE, ("火把",), "炬", "torch") in found("senses", "火把", "", "炬").evidence
    )


def test_the_hint_s_length_and_category_are_checked():
    assert found("hint", "快递", "三字俗语", "一日千里").measures["wrong_length"]
    assert found("hint", LONG_EARS, "打一动物", "兔子").measures["kind"]
    assert found("hint", LONG_EARS, "打一动物", "萝卜").measures["other_kind"]


def test_a_description_shows_the_words_that_matched():
    [step] = found("gloss", LONG_EARS, "打一动物", "兔子").evidence
    assert "萝卜" in step.sources
    assert all(word in LONG_EARS and word in step.note for word in step.sources)


def test_only_facts_that_join_the_riddle_to_the_word_count():
    facts = MemoryKnowledge([Fact("兔子", "Desires", "萝卜"), Fact("兔子", "AtLocation", "草地")])
    evidence = found("facts", LONG_EARS, "打一动物", "兔子", facts).evidence
    assert evidence == (Evidence(Kind.FACT, ("兔子",), "萝卜", "Desires"),)


def test_every_category_that_a_hint_can_name_has_things():
    lexicon = load_lexicon(ZH)
    named = {k for _, kinds in ZH.rules("riddle_solving")["hints"]["kinds"] for k in kinds.split()}
    assert named - {"idiom"} == {kind for word in lexicon.things for kind in lexicon.kinds(word)}
