"""Making a written question one that stands alone, or finding that it cannot."""

import re
from functools import cache

import opencc

from wenqu.answering.library import Document, Source, Span
from wenqu.answering.scope import home_of
from wenqu.packs import Pack
from wenqu.questions.matcher import denies
from wenqu.text.normalise import fold
from wenqu.text.numbers import numbers_in

SHORTEST = 6
# The share of a passage's characters that must be of the other script for it to count as in it.
OTHER_SCRIPT = 0.08


def is_sound(question: str, source: Source, span: Span, pack: Pack) -> bool:
    """It asks, points at nothing unseen, invents no number, drops no denial and tells no answer."""
    rules, folded, text = pack.rules("writing"), fold(question, pack), source.passage.text
    phrase = re.split(pack.rules("reading")["part_end"], fold(text[: span[0]], pack))[-1]
    return (
        len(question) >= SHORTEST
        and bool(re.search(rules["question_word"], folded))
        and not re.search(rules["dangling"], folded)
        and not re.search(rules["symbol"], phrase)
        and not denies(phrase, folded, pack)
        and fold(text[slice(*span)], pack) not in folded
        and numbers_in(question, pack)
        <= numbers_in(f"{source.context} {source.passage.text}", pack)
        and all(folded.count(a) == folded.count(b) for a, b in ("()", "《》"))
    )


def standing_alone(question: str, source: Source, pack: Pack) -> str:
    """With its document named where it said 本条例, and its place where it holds in only one."""
    rules, document = pack.rules("writing"), source.document
    title = rules["title"].format(title=document.title)
    question = re.sub(rules["own_title"], lambda _: title, question)
    if home := home_of(document, pack):
        question = re.sub(rules["own_place"], home, question)
        if home not in fold(question, pack):
            question = rules["in_place"].format(place=home, question=question)
    return _in_script_of(source.passage.text, question, pack)


def naming(document: Document, question: str, pack: Pack) -> str:
    return str(pack.rules("writing")["in_document"].format(title=document.title, question=question))


def _in_script_of(text: str, question: str, pack: Pack) -> str:
    """Copied words come in the passage's script, and the writer's own in the pack's."""
    other = sum(not c.isascii() and c.isalpha() and fold(c, pack) != c for c in text)
    return str(_converter(pack).convert(question)) if other > OTHER_SCRIPT * len(text) else question


@cache
def _converter(pack: Pack) -> opencc.OpenCC:
    return opencc.OpenCC(pack.rules("writing")["other_script"])
