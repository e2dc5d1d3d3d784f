import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenqu.answering.library import Document, Source
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.questions.stand_ins import StandIns
from wenqu.questions.standalone import is_sound, naming, standing_alone

PACK = Pack("en")
TEXT = "A dog kept in Marlow must be registered within ten days."
SOURCE = Source(1, Document(1, "dogs.md", "Dog Keeping Rules"), Passage(TEXT))
SPAN = TEXT.index("ten"), len(TEXT) - 1
NAMES = PACK.rules("writing")["prompting"]["stand_ins"]


@pytest.mark.parametrize(
    "question",
    [
        "How soon must such a dog be registered?",
        "How soon must a dog be registered under paragraph 2?",
        "When must they be registered?",
        "What must be registered within ten days?",
        "How soon must 3 dogs be registered?",
        "How soon must a dog kept in Henley be registered?",
        "A dog must be registered quickly.",
    ],
)
def test_refuses_a_question_that_dangles_tells_invents_or_does_not_ask(question):
    assert is_sound("How soon must a dog kept in Marlow be registered?", SOURCE, SPAN, PACK)
    assert not is_sound(question, SOURCE, SPAN, PACK)


def test_an_answer_is_told_only_by_whole_words():
    assert is_sound("How often must a dog be registered?", SOURCE, (SPAN[0], SPAN[0] + 3), PACK)


def test_names_the_document_that_a_question_points_at():
    question = standing_alone("Who do these rules apply to?", SOURCE, PACK)
    assert question == "Who do “Dog Keeping Rules” apply to?"


def test_only_a_name_keeps_its_capital_after_the_title():
    assert naming(SOURCE.document, "Who pays?", PACK).endswith("Rules”, who pays?")
    assert naming(SOURCE.document, "Marlow charges what?", PACK).endswith(", Marlow charges what?")


def test_a_stand_in_is_a_word_of_its_own_and_gives_back_the_spacing():
    stand_ins = StandIns(NAMES, str.isascii)
    assert stand_ins.hide("(王小明) rents 100m² if x≤5").split() == [
        "(", "Atlas)", "rents", "100", "Nova", "if", "x", "Aurora", "5",
    ]  # fmt: skip
    assert stand_ins.restore("Does Atlas rent 100 Nova?") == "Does 王小明 rent 100m²?"


@given(st.lists(st.text("ab1.'王明é≤", min_size=1, max_size=5), max_size=6).map(" ".join))
def test_what_is_hidden_comes_back_but_for_spaces(text):
    stand_ins = StandIns(NAMES, str.isascii)
    hidden = stand_ins.hide(text)
    assert hidden.isascii()
    assert stand_ins.restore(hidden).replace(" ", "") == text.replace(" ", "")
