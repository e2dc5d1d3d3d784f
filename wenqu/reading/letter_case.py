"""Capitals, for a scorer whose backbone reads better with them."""

import re

from wenqu.packs import Pack
from wenqu.text.normalise import fold, fold_in_case

WORD = re.compile(r"[^\W\d_]+")
# A word this short that opens a sentence is seldom a name.
OPENING = re.compile(r"(?:^|[.?!:] |\n)[A-Z][a-z]{0,3}\b")


def as_read(text: str, pack: Pack) -> str:
    """A passage or its title as the scorer sees it. Its offsets are those of `fold`."""
    return (fold_in_case if pack.rules("reading")["keeps_case"] else fold)(text, pack)


def cased_like(question: str, text: str) -> str:
    """A folded question with the text's capitals, so that how it was typed makes no difference."""
    if text == text.lower():
        return question
    words = WORD.findall(OPENING.sub(" ", text))
    forms = {word.lower(): word for word in words} | {w: w for w in words if w.islower()}
    cased = WORD.sub(lambda word: forms.get(word[0], word[0]), question)
    return cased[:1].upper() + cased[1:]
