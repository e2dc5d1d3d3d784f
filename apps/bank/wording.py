"""What an entry's texts may be, and when two questions are spelled the same."""

import hashlib
import re
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_noop

from wenqu.answering.question import BadQuestion, check_question
from wenqu.packs import Pack
from wenqu.text.normalise import fold

MAX_ANSWER_LENGTH = 10_000
MAX_SIMILAR = 200

REASONS = {
    "empty": gettext_noop("The question is missing."),
    "too_long": gettext_noop("A question can have at most 300 characters."),
    "no_words": gettext_noop("The question has no words in it."),
    "no_answer": gettext_noop("The answer is missing."),
    "answer_too_long": gettext_noop("An answer can have at most 10,000 characters."),
    "too_many": gettext_noop("An entry can have at most 200 similar questions."),
    "half_english": gettext_noop("An English version needs both a question and an answer."),
    "taken": gettext_noop("Another published entry already asks this question."),
}
# What a database or a spreadsheet cannot hold.
UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")


def refusal(field: str, code: str) -> ValidationError:
    return ValidationError({field: ValidationError(gettext(REASONS[code]), code=code)})


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def spelling(text: str, language: str) -> str:
    """Script, width, case, spaces and the closing mark make no difference; all else does."""
    return "".join(fold(text, Pack(language)).split()).rstrip("?!.。~")


def key_of(question: str, language: str) -> str:
    return digest(spelling(question, language))


def storable(text: str) -> str:
    return UNSTORABLE.sub("", "\n".join(text.splitlines())).strip()


def clean_question(text: str, field: str = "question") -> str:
    try:
        return check_question(storable(text))
    except BadQuestion as error:
        raise refusal(field, error.code) from error


def clean_answer(text: str, field: str = "answer") -> str:
    answer = storable(text)
    if not answer or len(answer) > MAX_ANSWER_LENGTH:
        raise refusal(field, "answer_too_long" if answer else "no_answer")
    return answer


def clean_english(question: str, answer: str) -> tuple[str, str]:
    """Both or neither."""
    if not storable(question + answer):
        return "", ""
    if not storable(question) or not storable(answer):
        raise refusal(
            "english_answer" if storable(question) else "english_question", "half_english"
        )
    return clean_question(question, "english_question"), clean_answer(answer, "english_answer")


def clean_similar(question: str, similar: Iterable[str], language: str) -> list[str]:
    """Each once, and never the question itself."""
    distinct = {spelling(question, language): question}
    for text in filter(storable, similar):
        wording = clean_question(text, "similar")
        distinct.setdefault(spelling(wording, language), wording)
    if len(distinct) > MAX_SIMILAR + 1:
        raise refusal("similar", "too_many")
    return list(distinct.values())[1:]
