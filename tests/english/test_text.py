import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenqu.packs import Pack
from wenqu.text.masking import mask
from wenqu.text.normalise import fold, fold_numbers
from wenqu.text.numbers import numbers_in
from wenqu.text.phrases import holds, join, whole_words
from wenqu.text.places import place_of_title, places_in
from wenqu.text.sentences import sentence_spans
from wenqu.text.terms import segments, terms

EN, ZH = Pack("en"), Pack("zh")
TEXTS = st.text(alphabet="aeinorstwN15 .,'’-?!\n(中é", max_size=60)


@given(TEXTS)
def test_nothing_is_lost_in_cutting(text):
    folded = fold(text, EN)
    assert "".join(segments(folded, EN)) == folded
    kept = "".join(text[start:end] for start, end in sentence_spans(text, EN))
    assert "".join(kept.split()) == "".join(text.split())
    assert all(term.split() == [term] for term in terms(text, EN))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("fifteen days", "15 days"),
        ("fifteen (15) days", "15-day"),
        ("two hundred and fifty dollars", "$250"),
        ("$1,500", "$1500"),
        ("twenty-one kilometres", "21km"),
        ("renewing licences", "renewed license"),
        ("Children’s cafés", "child cafe"),
    ],
)
def test_spellings_of_one_thing_are_searched_alike(one, other):
    assert terms(one, EN) == terms(other, EN)


def test_one_is_a_number_only_before_a_unit():
    assert fold_numbers("no one stays one year", EN) == "no one stays 1 year"
    assert numbers_in("Class B, 1.10 m, twenty days", EN) == {"b", "1.1", "20"}


def test_the_order_of_words_counts_in_search():
    assert set(terms("work permit", EN)) > set(terms("permit to work", EN))


@pytest.mark.parametrize(
    "sentences",
    [
        ["See No. 5 of Dr. Li, e.g. Form A.", "The fee is $1.50."],
        ["Keep 500 m.", "Boats stay at 60°C.", "Use your employer's.", "Go at 5 a.m. Monday."],
        ["Say no.", "Is it due?", "“Yes.”"],
        ["1. J. K. Lee joined the U.S. Army at 5 p.m. on Jan. 3.", "He left."],
    ],
)
def test_a_full_stop_is_not_always_an_end(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text, EN)] == sentences


def test_words_are_held_whole_only_where_they_are_spaced():
    assert holds("start the art class", "art", EN)
    assert not holds("start", "art", EN)
    assert not holds("1.5 m", "5 m", EN)
    assert holds("护照办理", "照办", ZH)
    assert whole_words("a deposit is", (4, 6), EN) == (2, 9)


def test_pieces_are_joined_as_the_language_writes():
    assert join(["Ann", "'s fee", "(", "due", ")", ",", " is $", "5", "."], EN) == (
        "Ann's fee (due), is $5."
    )
    assert join(["十五", "日"], ZH) == "十五日"


def test_places():
    assert places_in("in new south wales, nyc or ontario's north", EN) == {
        *("new south wales", "new york", "ontario")
    }
    assert place_of_title("british columbia building code", EN) == "british columbia"
    assert place_of_title("university of toronto parking rules", EN) == ""


@pytest.mark.parametrize(
    "number", ["123-45-6789", "QQ 12 34 56 C", "(416) 555-0134", "020 7946 0958", "E12345678"]
)
def test_private_numbers_are_masked(number):
    assert not any(map(str.isdigit, mask(f"Mine is {number}, is that all?", "en")))


@pytest.mark.parametrize("text", ["It is 1500000 or $1,250,000", "ISO 9001:2015 on 2024-03-01"])
def test_other_numbers_are_not(text):
    assert mask(text, "en") == text


def test_english_loads_no_library_for_chinese():
    code = """
import sys
from wenqu.checking.values import values_in
from wenqu.packs import Pack
from wenqu.parsing import parse_document
from wenqu.text.terms import terms
parse_document(b"Section 1. Pay in ten days.", "a.md", "en")
terms("ten days", Pack("en")), values_in("ten days", Pack("en"))
print(sorted({"rjieba", "opencc", "cn2an"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
