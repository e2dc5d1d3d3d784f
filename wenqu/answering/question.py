"""What counts as a question."""

import unicodedata
from typing import Literal

MAX_QUESTION_LENGTH = 300

MESSAGES = {
    "empty": "The question is empty.",
    "too_long": f"The question is longer than {MAX_QUESTION_LENGTH} characters.",
    "no_words": "The question has no words in it.",
}


class BadQuestion(ValueError):
    def __init__(self, code: Literal["empty", "too_long", "no_words"]) -> None:
        super().__init__(MESSAGES[code])
        self.code = code


def check_question(text: str) -> str:
    """The question on one line, without control characters."""
    question = " ".join(text.split())
    if len(question) > MAX_QUESTION_LENGTH:
        raise BadQuestion("too_long")
    question = "".join(c for c in question if unicodedata.category(c) not in ("Cc", "Cs")).strip()
    if not question:
        raise BadQuestion("empty")
    if not any(character.isalnum() for character in question):
        raise BadQuestion("no_words")
    return question
