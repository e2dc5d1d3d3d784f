"""A relation as words: how it is spelt out, compared with a question, and inflected."""

import re
from functools import lru_cache
from string import Formatter
from typing import Any

from wenqu.packs import Pack
from wenqu.text.phrases import gap
from wenqu.text.terms import stem, stop_words

# In an inflection's replacement, <nouns school> is that text in that form.
NESTED = re.compile(r"<(\w+) ([^<>]*)>")


@lru_cache(maxsize=8192)
def worded(relation: str, pack: Pack) -> str:
    """dateOfBirth and /people/person/date_of_birth are both "date of birth"."""
    spaced = inflected(relation, "spaced", pack)
    lowered = re.sub(_rules(pack)["capitalised"], lambda word: word[0].lower(), spaced)
    return inflected(lowered, "trimmed", pack) or relation


def units(folded: str, pack: Pack) -> list[str]:
    """What carries its meaning: each character, or the root of each word but the stop words."""
    if not gap(pack):
        return list(folded)
    rules = _rules(pack)
    content = (w for w in re.findall(rules["word"], folded) if w not in stop_words(pack))
    return [re.sub(rules["ending"], "", stem(word, pack)) for word in content]


def inflected(text: str, forms: str, pack: Pack) -> str:
    """`forms` are the pack's inflections, between colons. One that it lacks changes nothing."""
    known = _rules(pack)["inflections"]

    def nested(found: re.Match[str]) -> str:
        return inflected(found[2], found[1], pack) if found[1] in known else found[0]

    for form in forms.split(":"):
        for pattern, replacement in known.get(form, ()):
            text, changes = re.subn(pattern, replacement, text)
            text = NESTED.sub(nested, text) if changes and "<" in replacement else text
    return text


def phrased(pattern: str, pack: Pack, **parts: object) -> str:
    """`str.format`, with inflections after the colon: "How many {n:nouns}"."""
    return _Inflecting(pack).format(pattern, **parts)


class _Inflecting(Formatter):
    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def format_field(self, value: object, format_spec: str) -> str:
        return inflected(str(value), format_spec, self._pack)


def _rules(pack: Pack) -> dict[str, Any]:
    return pack.rules("graph_words")
