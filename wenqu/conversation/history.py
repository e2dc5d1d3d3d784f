"""The context of a question, for callers that keep the conversation themselves."""

from collections.abc import Sequence

from wenqu.answering.question import BadQuestion, check_question
from wenqu.conversation.follow_up import follow_up
from wenqu.conversation.smalltalk import smalltalk
from wenqu.packs import Pack

REMEMBERED = 8


def last_question(earlier: Sequence[str], pack: Pack) -> str:
    """The last of the asker's messages that was a question, made whole by those before it."""
    last = ""
    for text in earlier[-REMEMBERED:]:
        try:
            question = check_question(text)
        except BadQuestion:
            continue
        if not smalltalk(question, pack):
            whole = follow_up(question, last, pack) if last else None
            last = whole.questions[0] if whole and whole.sure else question
    return last
