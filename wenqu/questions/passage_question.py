"""The question that a marked part of a passage answers."""

from wenqu.packs import Pack
from wenqu.questions.source import Style
from wenqu.questions.writer import load_writer
from wenqu.text.normalise import fold
from wenqu.text.phrases import holds


def write_question(title: str, context: str, answer_span: tuple[int, int], language: str) -> str:
    """The writer's best that does not give the answer away."""
    pack = Pack(language)
    written = load_writer(pack).write(title.replace("_", " "), context, answer_span, Style.FORMAL)
    answer = fold(context[slice(*answer_span)], pack)
    texts = (w.text for w in written)
    return min(texts, key=lambda text: holds(fold(text, pack), answer, pack), default="")
