"""The demonstration domain, with the real models."""

import tomllib

import pytest

from wenqu.folder import FolderBot


@pytest.fixture(scope="module")
def bot(starter):
    return FolderBot(starter, language="en")


def test_every_file_is_read_and_every_example_is_answered(bot, starter):
    listed = tomllib.loads((starter.parent / "domains.toml").read_text("utf-8"))
    assert not bot.skipped
    assert [q for q in listed[starter.name]["examples"] if not bot.ask(q).answered] == []


@pytest.mark.parametrize(
    ("question", "answer", "clause"),
    [
        ("How long is a membership card valid?", "twelve months", "2.4"),
        ("What is the hourly rate for the Jasmine Room?", "$30", "2.1"),
        ("What does section 4 of the room hire policy say?", "half of the hire charge", "4.1"),
        ("When are you open?", "9 a.m.", ""),
    ],
)
def test_answers_are_cited(bot, question, answer, clause):
    reply = bot.ask(question).as_json()
    assert answer in reply["answer"]
    assert reply["citations"][0]["clause"] == clause


def test_it_declines_in_english(bot):
    reply = bot.ask("What is the capital of Peru?")
    assert (reply.answered, reply.answer[:5]) == (False, "Sorry")


def test_a_follow_up_is_answered(bot):
    reply = bot.ask("What about the Harbour Hall?", ["What is the deposit for the Jasmine Room?"])
    assert "$300" in reply.short_answer


@pytest.mark.parametrize(
    "question",
    ["What does condition 2 of the boat hire terms say?", "What is in paragraph 2 of boat hire?"],
)
def test_a_clause_is_found_by_other_words_and_by_its_files_name(tmp_path, question):
    for name, own in [("boat-hire", "Oars are lent free."), ("bike-hire", "Helmets cost £2.")]:
        text = f"Terms and Conditions\n\n1. Pay first.\n\n2. {own}\n\n3. Be back by dusk.\n"
        (tmp_path / f"{name}.txt").write_text(text, "utf-8")
    assert FolderBot(tmp_path, language="en").ask(question).answer == "2. Oars are lent free."


def test_a_misspelt_question_is_answered_as_the_right_one_is(bot):
    meant, typed = (f"What is the {word} for the Jasmine Room?" for word in ("deposit", "depsoit"))
    assert bot.ask(typed).confidence == bot.ask(meant).confidence > 0.6
