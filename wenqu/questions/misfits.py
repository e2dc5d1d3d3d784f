"""Questions that read well enough to the writer, but do not ask what their answer says."""

import re

from wenqu.answering.library import Source, Span
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.sentences import sentence_spans
from wenqu.text.terms import stem, stop_words


def misfit(question: str, source: Source, span: Span, pack: Pack) -> str | None:
    """The name of the first fault that the question has."""
    asked = fold(question, pack)
    before, answer, after = (fold(part, pack) for part in _statement(source, span, pack))
    marked = f"{before}«{answer}»{after}"
    for name, rule in pack.rules("writing")["misfits"].items():
        is_faulty = re.search(rule["question"], asked) and re.search(rule["answer"], marked)
        if is_faulty and not re.search(rule.get("unless", "(?!)"), f"{asked}\n{marked}"):
            return str(name)
    if source.passage.is_row and _halves(asked, before, pack):
        return "half_a_header"
    return None


def _halves(asked: str, header: str, pack: Pack) -> bool:
    """It asks for the daily limit of a column that gives the cut in the daily limit."""
    own, wanted = _words(asked, pack), _words(header, pack)
    return bool(wanted & own and wanted - own)


def _statement(source: Source, span: Span, pack: Pack) -> tuple[str, str, str]:
    """The answer between the rest of its sentences, or of its cell."""
    text, (start, end) = source.passage.text, span
    if source.passage.is_row:
        marks = pack.rules("answering")["wording"]["row"]
        border = f"[{re.escape(marks['caption'] + marks['cell'])}\n]"
        before, after = re.split(border, text[:start])[-1], re.split(border, text[end:])[0]
        return before, text[start:end], after
    around = [
        edge for a, b in sentence_spans(text, pack) if a < end and b > start for edge in (a, b)
    ]
    return text[min([start, *around]) : start], text[start:end], text[end : max([end, *around])]


def _words(folded: str, pack: Pack) -> set[str]:
    found = re.findall(pack.rules("writing")["header_word"], folded)
    return {stem(word, pack) for word in found if word not in stop_words(pack)}
