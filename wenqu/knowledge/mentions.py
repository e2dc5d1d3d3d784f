"""Where a text names the end of a fact, in any of its forms. All text is folded."""

import re
from functools import lru_cache
from itertools import accumulate

from wenqu.packs import Pack
from wenqu.text.phrases import Span, edge, gap
from wenqu.text.terms import stop_words

# Letters at the end of a word that an inflection may change, as in man and men.
CHANGEABLE = 2


def phrases(text: str, pack: Pack) -> dict[str, Span]:
    """Every run of whole words, also as a dictionary would list it, and where it first stands."""
    spans = _spaced_runs(text, pack) if gap(pack) else _segmented_runs(text, pack)
    found = {form: (a, b) for a, b in reversed(spans) for form in base_forms(text[a:b], pack)}
    return {phrase: span for phrase, span in found.items() if phrase not in stop_words(pack)}


def mentions(text: str, term: str, pack: Pack) -> list[Span]:
    """A dog is mentioned by "dogs", and not by "dogma"."""
    if not gap(pack):
        return [found.span() for found in re.finditer(re.escape(term), text)]
    first, *others = term.split(gap(pack))
    if (root := first[: max(1, len(first) - CHANGEABLE)]) not in text:
        return []
    rest = f"\\S*(?: \\S+){{{len(others)}}}"
    alike = re.finditer(f"{edge(pack)}(?=({re.escape(root)}{rest}))", text)
    return [
        (found.start(), found.start() + size)
        for found in alike
        if (size := _size_as(term, found[1], pack))
    ]


def is_mentioned(text: str, term: str, pack: Pack) -> bool:
    return bool(mentions(text, term, pack)) if gap(pack) else term in text


@lru_cache(maxsize=20_000)
def base_forms(phrase: str, pack: Pack) -> tuple[str, ...]:
    """Itself, and what it may be an inflection of. Most of the guesses are not words."""
    endings = pack.rules("knowledge")["bridging"].get("inflections", ())
    return tuple(dict.fromkeys([phrase, *(re.sub(old, new, phrase) for old, new in endings)]))


def _size_as(term: str, words: str, pack: Pack) -> int:
    """How much of the start of `words` is a form of the term."""
    ends = [found.end() for found in re.finditer(pack.rules("text")["word"], words)]
    return next((end for end in [*ends, len(words)] if term in base_forms(words[:end], pack)), 0)


def _spaced_runs(text: str, pack: Pack) -> list[Span]:
    own = [found.span() for found in re.finditer(pack.rules("text")["word"], text)]
    longest = pack.rules("knowledge")["bridging"]["longest_word"]
    return [(a, b) for n, (a, _) in enumerate(own) for _, b in own[n : n + longest]]


def _segmented_runs(text: str, pack: Pack) -> list[Span]:
    """Cut with and without guessing at unknown words."""
    import rjieba

    cuts = (accumulate(map(len, rjieba.cut(text, guess))) for guess in (True, False))
    edges = sorted({0}.union(*cuts))
    longest = pack.rules("knowledge")["bridging"]["longest_word"]
    spans = [(a, b) for n, a in enumerate(edges) for b in edges[n + 1 : n + 1 + longest]]
    return [(a, b) for a, b in spans if b - a <= longest]
