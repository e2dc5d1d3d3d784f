"""English questions to a Chinese domain."""

import pytest
from django.core.exceptions import ValidationError

from apps.bank.actions import edit

QUESTION, ANSWER = "What time does the library open?", "It opens at nine."
NOTICE = "There is no English version"


@pytest.fixture
def translated(add_entry, change):
    return change(add_entry(), english_question=QUESTION, english_answer=ANSWER)


@pytest.mark.parametrize("asked", [QUESTION, "when does the library open"])
def test_an_english_question_gets_the_english_version(translated, reply_to, asked):
    reply = reply_to(asked)
    assert (reply.answer, reply.entry) == (ANSWER, translated.pk)
    assert reply_to(translated.question).answer == translated.answer


def test_an_opposite_question_does_not(translated, reply_to):
    assert not reply_to("What time does the library close?").answered


def test_a_version_is_not_served_once_the_answer_has_changed_without_it(
    translated, change, reply_to
):
    english = {"english_question": QUESTION, "english_answer": ANSWER}
    change(translated, answer="十点开门。", **english)
    assert reply_to(QUESTION).answer.startswith(NOTICE)
    assert reply_to(QUESTION).answer.endswith("十点开门。")
    change(translated, english_answer="It opens at ten.")
    assert reply_to(QUESTION).answer == "It opens at ten."


def test_a_version_can_be_undone(translated, editor):
    entry = edit.undo(translated.domain, translated.pk, translated.revision, editor.user)
    assert entry.translation is None


def test_half_a_version_is_refused(add_entry, change):
    with pytest.raises(ValidationError, match="english_question"):
        change(add_entry(), english_answer=ANSWER)


def test_the_page_saves_a_version_and_a_form_without_one_leaves_it(add_entry, editor):
    entry = add_entry()
    given = {"question": entry.question, "answer": entry.answer}
    english = {"english_question": QUESTION, "english_answer": ANSWER}
    editor.post(entry.get_absolute_url(), given | english | {"revision": 1})
    editor.post(entry.get_absolute_url(), given | {"similar": "何时开馆", "revision": 2})
    entry.refresh_from_db()
    assert (entry.similar, entry.translation) == ("何时开馆", (QUESTION, ANSWER))
    assert ANSWER in editor.get(entry.get_absolute_url()).text


def test_with_no_version_the_chinese_source_is_shown_and_said_to_be(domain, add_document, reply_to):
    add_document(domain)
    reply = reply_to("How long is the loan period for borrowing books?")
    assert reply.answer.startswith(NOTICE)
    assert "三十日" in reply.answer
    assert reply.as_json()["citations"][0]["clause"] == "第三条"


def test_it_declines_in_english_when_nothing_fits(domain, add_document, translated, reply_to):
    add_document(domain)
    reply = reply_to("Who won the football match on Sunday?")
    assert (reply.outcome, reply.answer.isascii()) == ("declined", True)
