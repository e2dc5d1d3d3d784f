"""A passage holds a formula as plain text. This finds it there again, to be shown typeset."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from wenqu.parsing.passage import Formula

# What plain text shows less well than print does.
_STRUCTURE = re.compile(
    r"_|\^\s*\{?\s*[^\d\s{\\-]|\\(?:[dt]?frac|sqrt|sum|int|prod|overline|begin)"
)
_WORD = re.compile(r"[A-Za-z\d\u0370-\u03ff]")
_START = 2


class Formulas:
    def __init__(self, formulas: Iterable[Formula]) -> None:
        self._by_text: dict[str, Formula] = {}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for formula in formulas:
            if _is_worth_setting(formula):
                self._by_text.setdefault(formula.text, formula)
                self._lengths[formula.text[:_START]].add(len(formula.text))

    def places(self, text: str) -> Iterator[tuple[int, Formula]]:
        """Each with where it starts. The longest wins, and none is part of a longer word."""
        start = 0
        while self._by_text and start < len(text):
            formula = self._at(text, start)
            if formula:
                yield start, formula
            start += len(formula.text) if formula else 1

    def within(self, text: str) -> tuple[Formula, ...]:
        return tuple(dict.fromkeys(formula for _, formula in self.places(text)))

    def _at(self, text: str, start: int) -> Formula | None:
        for length in sorted(self._lengths.get(text[start : start + _START], ()), reverse=True):
            formula = self._by_text.get(text[start : start + length])
            if formula and not (_divides_word(text, start) or _divides_word(text, start + length)):
                return formula
        return None


def _is_worth_setting(formula: Formula) -> bool:
    """Not bare digits: were 10₂ to count, so would every 102 in the document."""
    text = formula.text
    return len(text) >= _START and not text.isdigit() and bool(_STRUCTURE.search(formula.latex))


def _divides_word(text: str, place: int) -> bool:
    return place > 0 and bool(_WORD.match(text, place - 1) and _WORD.match(text, place))
