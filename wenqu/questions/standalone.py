"""Making a written question one that stands alone, or finding that it cannot."""

import re
from collections.abc import Callable
from functools import cache

from wenqu.answering.library import Document, Source, Span
from wenqu.answering.scope import home_of
from wenqu.packs import Pack
from wenqu.questions.matcher import denies
from wenqu.questions.misfits import misfit
from wenqu.text.normalise import fold
from wenqu.text.numbers import numbers_in
from wenqu.text.phrases import holds, scaled, spans_of
from wenqu.text.terms import segment_spans

SHORTEST = 6
# So many first characters that are in the passage were copied from it.
OPENING = 4
# The share of a passage's characters that must be of the other script for it to count as in it.
OTHER_SCRIPT = 0.08


def is_sound(question: str, source: Source, span: Span, pack: Pack) -> bool:
    """It fits its answer without telling it, and neither dangles, invents nor drops a denial."""
    rules, folded, text = pack.rules("writing"), fold(question, pack), source.passage.text
    phrase = re.split(pack.rules("reading")["part_end"], fold(text[: span[0]], pack))[-1]
    return (
        len(question) >= scaled(SHORTEST, pack)
        and bool(re.search(rules["question_word"], folded))
        and not re.search(rules["dangling"], folded)
        and not re.search(rules["symbol"], phrase)
        and not denies(phrase, folded, pack)
        and not holds(folded, fold(text[slice(*span)], pack), pack)
        and _invents_nothing(question, f"{source.context} {text}", pack)
        and not _opens_inside_a_word(folded, fold(text, pack), pack)
        and all(folded.count(a) == folded.count(b) for a, b in ("()", "《》"))
        and not misfit(question, source, span, pack)
    )


def _opens_inside_a_word(question: str, text: str, pack: Pack) -> bool:
    """It copies 书的借阅期限 from 图书的借阅期限."""
    starts = {start for start, _ in segment_spans(text, pack)}
    copied = [start for start, _ in spans_of(text, question[:OPENING], pack)]
    return bool(copied) and starts.isdisjoint(copied)


def _invents_nothing(question: str, given: str, pack: Pack) -> bool:
    names, folded = re.findall(pack.rules("writing")["name"], question), fold(given, pack)
    known = all(fold(name, pack) in folded for name in names)
    return known and numbers_in(question, pack) <= numbers_in(given, pack)


def standing_alone(question: str, source: Source, pack: Pack) -> str:
    """With its document named where it said 本条例, and its place where it holds in only one."""
    rules, document = pack.rules("writing"), source.document
    title = rules["title"].format(title=document.title)
    question = re.sub(rules["own_title"], lambda _: title, question)
    if home := home_of(document, pack):
        place = _as_printed(home, document.title)
        question = re.sub(rules["own_place"], lambda _: place, question)
        if not holds(fold(question, pack), home, pack):
            question = rules["in_place"].format(place=place, question=_continuing(question, pack))
    return _in_script_of(source.passage.text, question, pack)


def naming(document: Document, question: str, pack: Pack) -> str:
    pattern = str(pack.rules("writing")["in_document"])
    return pattern.format(title=document.title, question=_continuing(question, pack))


def _continuing(question: str, pack: Pack) -> str:
    """As it is written after a phrase that now opens it."""
    return re.sub(pack.rules("writing")["opening_capital"], lambda word: word[0].lower(), question)


def _as_printed(place: str, title: str) -> str:
    found = re.search(re.escape(place), title, re.IGNORECASE)
    return found[0] if found else place.title()


def _in_script_of(text: str, question: str, pack: Pack) -> str:
    """Copied words come in the passage's script, and the writer's own in the pack's."""
    if not (script := pack.rules("writing")["other_script"]):
        return question
    other = sum(not c.isascii() and c.isalpha() and fold(c, pack) != c for c in text)
    return _converter(script)(question) if other > OTHER_SCRIPT * len(text) else question


@cache
def _converter(script: str) -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC(script).convert
    return convert
