"""Finding and joining pieces of text, by whole words where the language sets its words apart."""

import re
from collections.abc import Iterable

from wenqu.packs import Pack

Span = tuple[int, int]

# Anywhere but between two letters or digits, or inside a number such as 1.5.
EDGE = r"(?!(?<=[^\W_])[^\W_]|(?<=\d)[.,]\d|(?<=\d[.,])\d)"


def gap(pack: Pack) -> str:
    """What stands between two words: a space, or nothing."""
    return str(pack.rules("text")["gap"])


def edge(pack: Pack) -> str:
    """A pattern for where a word may begin or end."""
    return EDGE if gap(pack) else ""


def any_of(phrases: Iterable[str], pack: Pack) -> str:
    """A pattern for any one of the phrases, the longest first. It has no capturing group."""
    choices = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) or "(?!)"
    return f"{edge(pack)}(?:{choices}){edge(pack)}"


def holds(text: str, phrase: str, pack: Pack) -> bool:
    """`phrase in text`, but "start" holds no "art". Both are folded, or neither is."""
    return phrase in text and (not gap(pack) or bool(spans_of(text, phrase, pack)))


def spans_of(text: str, phrase: str, pack: Pack) -> list[Span]:
    """Each place where the text holds the phrase, from the left and without overlaps."""
    spans, start = [], text.find(phrase)
    while start >= 0:
        end = start + len(phrase)
        if whole := is_edge(text, start, pack) and is_edge(text, end, pack):
            spans.append((start, end))
        start = text.find(phrase, end if whole and phrase else start + 1)
    return spans


def is_edge(text: str, place: int, pack: Pack) -> bool:
    return not gap(pack) or bool(_EDGE.match(text, place))


def whole_words(text: str, span: Span, pack: Pack) -> Span:
    """The span, widened until it cuts no word in two."""
    start, end = span
    while not is_edge(text, start, pack):
        start -= 1
    while not is_edge(text, end, pack):
        end += 1
    return start, end


def join(pieces: Iterable[str], pack: Pack) -> str:
    """One text, with a space where the language wants one: none before a comma, never two."""
    joined, tight = "", pack.rules("text")["tight"]
    for piece in filter(None, pieces):
        apart = joined and not re.match(tight, joined[-1] + piece[:3], re.DOTALL)
        joined += gap(pack) + piece if apart else piece
    return joined


def listed(text: str) -> list[str]:
    """A pack's word list: white space parts its entries, and _ is a space within one."""
    return [entry.replace("_", " ") for entry in text.split()]


def scaled(length: int, pack: Pack) -> int:
    """The engine's lengths count characters as dense as Chinese ones; others need more."""
    return round(length * float(pack.rules("text")["length_scale"]))


_EDGE = re.compile(EDGE)
