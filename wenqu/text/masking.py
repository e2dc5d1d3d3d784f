"""Hides identity, passport and phone numbers in text that is kept."""

import re
import unicodedata
from functools import cache

from wenqu.packs import Pack


def mask(text: str, language: str) -> str:
    """Stars take the place of each number's letters and digits; all else stays as typed."""
    folded = "".join(map(_fold, text))
    masked = list(text)
    for pattern in _patterns(language):
        for match in pattern.finditer(folded):
            for place in range(*match.span("number")):
                if folded[place].isalnum():
                    masked[place] = "*"
    return "".join(masked)


@cache
def _fold(character: str) -> str:
    """One plain character for each typed one, so that places stay the same."""
    if unicodedata.category(character) == "Pd":
        return "-"
    plain = unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character


@cache
def _patterns(language: str) -> list[re.Pattern[str]]:
    rules = Pack(language).rules("masking")
    return [
        re.compile(pattern.replace("~", rules["gap"]), re.ASCII | re.IGNORECASE | re.VERBOSE)
        for pattern in rules["patterns"].values()
    ]
