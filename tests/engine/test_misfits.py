"""English questions that do not ask what their answer says."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenqu.answering.library import Document, Source
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.questions.misfits import misfit
from wenqu.questions.standalone import is_sound

PACK = Pack("en")


def marked(text):
    passage = Passage(text.replace("«", "").replace("»", ""), is_row="|" in text)
    span = text.index("«"), text.index("»") - 1
    return Source(1, Document(1, "ferry.md", "Ferry Rules"), passage), span


@pytest.mark.parametrize(
    ("fault", "text", "bad", "good"),
    [
        (
            "moment_as_duration",
            "A refund arrives in «six days».",
            "How long does a refund arrive?",
            "How long does a refund take to arrive?",
        ),
        (
            "moment_as_duration",
            "Boarding closes «10 minutes» before sailing.",
            "How long does boarding close before sailing?",
            "How long before sailing does boarding close?",
        ),
        (
            "moment_as_duration",
            "Unclaimed bags are sold «after 30 days».",
            "How long are unclaimed bags sold?",
            "After how long are unclaimed bags sold?",
        ),
        (
            "measure_as_count",
            "Fit scuppers of «80 mm» along the deck.",
            "How many scuppers must be fitted?",
            "How many millimetres must scuppers measure?",
        ),
        (
            "size_as_amount",
            "Gravel is spread in layers of «50 mm».",
            "How much gravel is spread in layers?",
            "How thick is a layer of gravel?",
        ),
        (
            "two_subjects",
            "A radio must be carried on ferries with «two» decks.",
            "How many decks must a radio be carried on ferries?",
            "How many decks must a ferry have to need a radio?",
        ),
        (
            "ban_as_duty",
            "No passenger shall without leave «enter the bridge».",
            "What must a passenger do without leave?",
            "What must a passenger not do without leave?",
        ),
        (
            "half_a_header",
            "Fares | Ticket: child; Discount on fare: «30%»; Deposit (per bag): $2",
            "What is the fare for a child?",
            "What is the discount on a child's fare?",
        ),
    ],
)
def test_refuses_one_wording_and_takes_another(fault, text, bad, good):
    assert misfit(bad, *marked(text), PACK) == fault
    assert not is_sound(bad, *marked(text), PACK)
    assert is_sound(good, *marked(text), PACK)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Logs are filed for «two years» after a voyage.", "How long are logs filed?"),
        ("Each deck needs «4 lines of 30 m».", "How many lines does each deck need?"),
        ("Each passenger must be given «one» ticket.", "How many tickets must a rider be given?"),
        ("Pets may not roam. Owners must «use a lead».", "What must owners do?"),
        ("Drivers must not smoke and must «set the brake».", "What must drivers do?"),
        ("No ferry may carry more than «90 people».", "What load may a ferry carry?"),
        ("Ramps | Pier: north; Ramp width (m): «4»", "How wide is the ramp at the north pier?"),
        ("Fares | Ticket: child; Price (per trip): «$3»", "What does a child's trip cost?"),
    ],
)
def test_takes_what_only_looks_like_a_misfit(text, question):
    assert misfit(question, *marked(text), PACK) is None


@pytest.mark.parametrize(
    ("question", "stands_alone"),
    [
        ("What do all other vehicles pay?", False),
        ("What do the remaining vehicles pay?", False),
        ("What do vehicles pay on the same day?", False),
        ("What do vehicles other than buses pay?", True),
        ("What do vans and other vehicles pay?", True),
    ],
)
def test_a_contrast_must_name_both_sides(question, stands_alone):
    text = "Buses pay $9, and all other vehicles pay «$5»."
    assert is_sound(question, *marked(text), PACK) == stands_alone


PIECES = st.text("ab1 .;:|\n（犬", max_size=12)


@given(PIECES, PIECES, PIECES, PIECES)
def test_any_text_is_judged_and_no_chinese_question_is_refused(question, before, answer, after):
    given = marked(f"{before}«{answer}»{after}")
    assert misfit(question, *given, PACK) in (None, "half_a_header")
    assert misfit(question, *given, Pack("zh")) is None
