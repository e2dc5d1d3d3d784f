import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenqu.answering.question import MAX_QUESTION_LENGTH, BadQuestion, check_question
from wenqu.packs import Pack
from wenqu.text.normalise import fold, folded_span, original_span
from wenqu.text.numbers import numbers_in
from wenqu.text.sentences import sentence_spans
from wenqu.text.terms import terms

PACK = Pack("zh")
TEXT = st.text(
    st.sampled_from("華僑侨㎡²Ａa１1十五日 \n\u200b\u3000。！”（…ﬁ") | st.characters(), max_size=40
)


@given(TEXT, st.data())
def test_a_folded_span_leads_back_to_the_characters_it_came_from(text, data):
    text += "侨"
    folded = fold(text, PACK)
    start = data.draw(st.integers(0, len(folded) - 1))
    end = data.draw(st.integers(start + 1, len(folded)))
    first, last = original_span(text, (start, end), PACK)
    wide = folded_span(text, (first, last), PACK)
    assert wide[0] <= start < end <= wide[1]
    assert folded_span(text, (first + 1, last - 1), PACK)[0] > start


@given(TEXT)
def test_sentences_lose_only_white_space(text):
    kept = "".join(text[start:end] for start, end in sentence_spans(text, PACK))
    assert "".join(kept.split()) == "".join(text.split())


@given(TEXT)
def test_a_term_never_holds_the_space_that_separates_terms(text):
    assert all(term.split() == [term] for term in terms(text, PACK))


@pytest.mark.parametrize(
    ("one", "other"),
    [("十五日", "15天"), ("華僑護照", "华侨护照"), ("３０ＭＰａ", "30mpa"), ("两米", "2m")],
)
def test_spellings_of_one_thing_have_the_same_terms(one, other):
    assert terms(one, PACK) == terms(other, PACK)


def test_numbers_are_compared_by_value():
    assert numbers_in("C30，1.10m，二十日，100", PACK) == {"c30", "1.1", "20", "100"}


@pytest.mark.parametrize(
    ("text", "code"),
    [(" \n", "empty"), ("？！…", "no_words"), ("问" * (MAX_QUESTION_LENGTH + 1), "too_long")],
)
def test_what_is_no_question_is_refused_with_its_cause(text, code):
    with pytest.raises(BadQuestion) as refusal:
        check_question(text)
    assert refusal.value.code == code
