"""The question that a marked part of a passage answers."""

from wenqu.packs import Pack
from wenqu.questions.source import Style
from wenqu.questions.writer import load_writer
from wenqu.text.normalise import fold


def write_question(title: str, context: str, answer_span: tuple[int, int], language: str) -> str:
    """The writer's best that does not give the answer away."""
    pack = Pack(language)
    written = [w.text for w in load_writer(pack).write(title, context, answer_span, Style.FORMAL)]
    answer = fold(context[slice(*answer_span)], pack)
    return min(written, key=lambda question: answer in fold(question, pack), default="")
