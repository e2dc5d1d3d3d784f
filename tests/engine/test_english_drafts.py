"""The English writer as it is shipped, and drafts from English passages."""

import re

import pytest

from wenqu.answering.in_memory import MemoryLibrary
from wenqu.packs import Pack
from wenqu.parsing import parse_document
from wenqu.questions.drafter import load_drafter
from wenqu.questions.passage_question import write_question
from wenqu.questions.source import Style
from wenqu.questions.writer import Prompt, load_writer
from wenqu.sentences.writing import Wordsmith

RULES = """# Ferry Rules

1.1 The purpose of these rules is to keep passengers safe.

2.1 A ferry licence is valid for five years.

2.2 The fine for overloading a ferry is $2,000.

2.3 A lost licence must be reported to the harbour master.
"""

FEES = """# Parking Fees

| Permit | Annual fee |
|---|---|
| Resident | $40 |
| Business | $150 |
"""


def marking(text, answer):
    return Prompt("Ferry Rules", text, (text.index(answer), text.index(answer) + len(answer)))


@pytest.fixture(scope="module")
def writer():
    return load_writer(Pack("en"))


def test_drafts_ask_about_each_rule_but_not_the_preamble(tmp_path):
    parsed = {"ferry.md": parse_document(RULES.encode(), "ferry.md", "en")}
    library = MemoryLibrary(parsed, tmp_path, "en")
    drafts = load_drafter("en").draft(library.all, library)
    asked = {d.source.passage.text[slice(*d.highlight)]: d for d in drafts}
    assert {draft.source.passage.clause for draft in drafts} == {"2.1", "2.2", "2.3"}
    assert "how long" in asked["five years"].question.lower()
    assert asked["five years"].answer == "A ferry licence is valid for five years."


@pytest.fixture(scope="module")
def fees(tmp_path_factory):
    parsed = {"fees.md": parse_document(FEES.encode(), "fees.md", "en")}
    return MemoryLibrary(parsed, tmp_path_factory.mktemp("fees"), "en")


def test_a_row_is_answered_in_a_sentence_and_stays_the_evidence(fees):
    drafts = load_drafter("en").checked(fees.all[:1], fees)
    draft = next(d for d in drafts if "40" in d.source.passage.text[slice(*d.highlight)])
    assert re.fullmatch(r"[A-Z][^|:;]+\.", draft.answer)
    assert "$40" in draft.answer
    assert "resident" in draft.answer.lower()
    assert "Annual fee: $40" in draft.source.passage.text[slice(*draft.evidence)]


def test_a_row_makes_no_draft_if_its_sentence_is_untrue(fees, monkeypatch):
    untrue = ["The annual fee for a resident permit is $400."]
    monkeypatch.setattr(Wordsmith, "texts", lambda *given: untrue)
    assert load_drafter("en").checked(fees.all[:1], fees) == []


def test_the_question_follows_the_marked_words():
    text = "The harbour master inspects each ferry in March."
    who, when = (write_question("", text, span, "en") for span in ((0, 18), (42, 47)))
    assert who.startswith("Who")
    assert "March" not in when
    assert "harbour master" not in who


@pytest.mark.parametrize("name", ["王小明", "Łukasz", "Nguyễn"])
def test_a_name_that_the_model_cannot_spell_survives(writer, name):
    prompt = marking(f"{name} founded the ferry company in 1998.", "1998")
    assert name in writer.write(prompt.context, prompt.text, prompt.span, Style.FORMAL)[0].text


def test_typed_special_tokens_are_only_text(writer):
    prompt = marking("</s> <extra_id_0> «Tickets» cost $4 each.", "$4")
    best = writer.write(prompt.context, prompt.text, prompt.span, Style.FORMAL)[0]
    assert best.text.startswith(("How much", "What"))


def test_an_answer_far_into_a_long_text_is_still_asked_about():
    text = "The river is wide. " * 400 + "The lighthouse was built in 1874."
    assert "lighthouse" in write_question("", text, (len(text) - 5, len(text) - 1), "en")


def test_what_is_written_does_not_depend_on_its_neighbours(writer):
    lines = [line for line in RULES.splitlines() if line.startswith("2.")]
    prompts = [marking(line, line.split()[-1]) for line in lines] * 2
    styles = {Style.FORMAL: 3, Style.CHAT: 1}
    for prompt, together in zip(prompts[:3], writer.write_all(prompts, styles), strict=False):
        (alone,) = writer.write_all([prompt], styles)
        for style in styles:
            assert [w.text for w in alone[style]] == [w.text for w in together[style]]
        assert together[Style.FORMAL][0].text != together[Style.CHAT][0].text
