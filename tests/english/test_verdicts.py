from dataclasses import replace

import pytest

from wenqu.answering.verdicts import is_doubtful, reconsidered, verdict_prompt
from wenqu.packs import Pack
from wenqu.reading.reader import Reading

PACK = Pack("en")
TEXT = "Visitors may take photographs in the garden. Smoking is not allowed anywhere on the site."


def read_as(kind, certainty=0.6):
    return Reading(3.0, (9, 29), 3.0, 0.9, kind, certainty)


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("Can visitors take photographs in the garden?", "yes", "no"),
        ("Is smoking allowed on the site?", "no", "yes"),
    ],
)
def test_the_writer_overrules_a_reader_that_is_unsure(question, right, wrong):
    reading = reconsidered(read_as(wrong), question, TEXT, PACK)
    assert reading.polarity == right
    assert not is_doubtful(reading, PACK)


def test_a_verdict_is_doubted_if_the_two_disagree_or_the_text_is_silent():
    asked = "Can visitors take photographs in the garden?"
    agreed, opposed = (reconsidered(read_as(k, 0.999), asked, TEXT, PACK) for k in ("yes", "no"))
    assert opposed.kind_certainty < agreed.kind_certainty
    silent = reconsidered(read_as("yes"), "Is there a cafe that sells lunch?", TEXT, PACK)
    assert is_doubtful(silent, PACK)


def test_a_yes_by_an_exception_needs_a_question_within_it():
    text = "Vehicles are not allowed in the park, except for electric bicycles."
    for thing, doubted in (("bicycle", True), ("electric bicycle", False)):
        reading = reconsidered(read_as("yes", 0.999), f"Can I ride my {thing} there?", text, PACK)
        assert (reading.polarity == "no" or is_doubtful(reading, PACK)) == doubted


def test_other_readings_are_left_alone():
    for reading, pack in [
        (read_as("fact"), PACK),
        (replace(read_as("no"), score=-9.0), PACK),
        (read_as("no"), Pack("zh")),
    ]:
        assert reconsidered(reading, "Is smoking allowed?", TEXT, pack) is reading
    assert not is_doubtful(read_as("fact"), PACK)
    assert not is_doubtful(read_as("no"), Pack("zh"))


def test_of_a_long_passage_the_writer_reads_whole_sentences_near_the_answer():
    filler = "The gates open at nine. " * 100
    text = f"{filler}{TEXT} {filler}"
    shown = verdict_prompt("Can I smoke?", text, (len(filler) + 45, len(filler) + 67), PACK).text
    assert TEXT in shown
    assert shown.startswith("The gates")
    assert shown.endswith("nine.")
    assert len(shown) < 800
