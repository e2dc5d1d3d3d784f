"""Whether a text is in a pack's language, told by its script."""

import re
from collections.abc import Iterable

from wenqu.packs import Pack, languages

# BCP 47's code for a language that cannot be told.
UNKNOWN = "und"
# A text is foreign only if it says this many times more in another script than in the pack's.
OUTWEIGHS = 9
# The share of its characters that are in that script, at least. A table of numbers has fewer.
FILLS = 0.25
# About one short sentence, in Chinese characters. Less is too little to judge by.
LEAST = 10
# Letters that numbers, units and codes do without, so that many of them are some language's.
_OTHER_LETTERS = r"[^\W\d\x00-\x7f]"


def writing(pack: Pack) -> str:
    """A pattern for lower-case text that is in the pack's language."""
    return str(pack.rules("text")["writing"])


def foreign_language(texts: Iterable[str], pack: Pack) -> str:
    """The code of the language that nearly all of them are in, or "" if that may be the pack's."""
    rest = "\n".join(texts).lower()
    size = len("".join(rest.split()))
    # For each language: its characters, and how many of them say as much as a Chinese one.
    found: dict[str, tuple[int, float]] = {}
    for code in languages():
        before, rest = len(rest), re.sub(writing(Pack(code)), "", rest)
        found[code] = before - len(rest), Pack(code).rules("text")["length_scale"]
    found[UNKNOWN] = len(re.findall(_OTHER_LETTERS, rest)), max(s for _, s in found.values())
    said = {code: count / scale for code, (count, scale) in found.items()}
    most = max(said, key=said.__getitem__)
    is_ample = said[most] >= max(LEAST, OUTWEIGHS * said[pack.language])
    return most if is_ample and found[most][0] >= FILLS * size else ""
