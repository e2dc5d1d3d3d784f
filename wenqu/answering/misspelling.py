"""Mends words with a letter wrong, missing or out of order: depsoit for deposit. Text is folded."""

import re
from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from typing import TYPE_CHECKING

from wenqu.packs import Pack
from wenqu.text.places import is_place
from wenqu.text.terms import segments, stop_words

if TYPE_CHECKING:
    from spellchecker import SpellChecker

# A shorter word is one letter from too many others, and no word is longer.
SHORTEST, LONGEST = 4, 30
# How alike a word with two slips must be, as difflib measures it.
ALIKE = 0.85


def with_words_mended(question: str, text: str, known: Collection[str], pack: Pack) -> str:
    """Only what no dictionary has gives way, so cats never become cars."""
    counts = Counter(re.findall(r"[^\W\d_]+", text))
    counts.update(stop_words(pack))

    def mended(word: str) -> str:
        if not (word.isalpha() and SHORTEST <= len(word) <= LONGEST) or word in counts:
            return word
        if word in known or is_place(word, pack) or word in _dictionary(pack):
            return word
        near = sorted(_dictionary(pack).edit_distance_1(word) & counts.keys())
        near = near or get_close_matches(word, counts, 1, ALIKE)
        return max(near, key=counts.__getitem__, default=word)

    return "".join(map(mended, segments(question, pack)))


@cache
def _dictionary(pack: Pack) -> "SpellChecker":
    from spellchecker import SpellChecker  # its list is large, and only English questions need it

    return SpellChecker(language=pack.language)
