from hypothesis import given
from hypothesis import strategies as st

from wenqu.packs import Pack
from wenqu.reading.letter_case import as_read, cased_like
from wenqu.reading.reader import Reader
from wenqu.text.normalise import fold

ENGLISH = Pack("en")
TEXT = "The Harbour Office renews licences. Appeals go to the Ferry Board in May."


@given(st.text(st.sampled_from("AbİıẞßΣςǅＡ①ﬁ’ \n\u200b汉") | st.characters()))
def test_what_is_read_has_the_offsets_of_folded_text(text):
    read, folded = as_read(text, ENGLISH), fold(text, ENGLISH)
    assert [character.lower() for character in read] == [c.lower() for c in folded]


def test_capitals_stay_unless_there_is_nothing_else():
    assert as_read("The Board’s ＦＥＥ", ENGLISH) == "The Board's fee"
    assert as_read("NO MOORING", ENGLISH) == "no mooring"
    assert as_read("GB 50010 规范 Table", Pack("zh")) == "gb 50010 规范 table"


def test_a_question_takes_the_capitals_of_names_and_not_of_first_words():
    asked = cased_like("does the harbour office renew licences?", "The Harbour Office renews them.")
    assert asked == "Does the Harbour Office renew licences?"
    assert cased_like("who may appeal?", "In May, a tenant may appeal.") == "Who may appeal?"


def test_how_a_question_is_typed_makes_no_difference():
    question = "Who hears appeals about the Harbour Office?"
    typed = [question, question.lower(), question.upper()]
    (reading,) = {Reader(ENGLISH).read(each, "Ferry Rules", TEXT) for each in typed}
    assert TEXT[slice(*reading.span)] == "Ferry Board"
