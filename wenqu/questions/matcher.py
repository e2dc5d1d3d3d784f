"""Whether two questions ask the same thing."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from wenqu.packs import Pack
from wenqu.reading.odds import log_odds
from wenqu.reading.question_form import possible_kinds
from wenqu.reading.windows import Task
from wenqu.text.normalise import fold, fold_numbers
from wenqu.text.numbers import numbers_in
from wenqu.text.overlap import grams, in_common, stemmed
from wenqu.text.phrases import any_of, gap, holds, listed
from wenqu.text.places import places_in
from wenqu.text.terms import stem, stop_words, words

# The scorer is too easily persuaded by a long overlap; this is taken off its log-odds.
SUBSTITUTION = 1.5


@dataclass(frozen=True)
class Matcher:
    pack: Pack

    @property
    def least(self) -> float:
        return float(self.pack.rules("matching")["same"])

    def same(self, a: str, b: str) -> bool:
        return bare(a, self.pack) == bare(b, self.pack) or self.entry_odds(a, b) >= self.least

    def entry_odds(self, asked: str, question: str, similar: Sequence[str] = ()) -> float:
        """Log-odds against the entry's question or its nearest other wording, the higher."""
        own = asked.lower()
        nearest = max(similar, key=lambda s: in_common(own, s.lower(), self.pack), default=question)
        if conflict(asked, question, self.pack):
            return -math.inf
        wordings = {question} | {w for w in [nearest] if not conflict(asked, w, self.pack)}
        odds = max(log_odds(Task.MATCH, asked, wording, self.pack) for wording in wordings)
        return odds - SUBSTITUTION * substitutes(asked, question, self.pack)


def load_matcher(language: str) -> Matcher:
    return Matcher(Pack(language))


def bare(question: str, pack: Pack) -> str:
    """What is left when spelling, spaces and punctuation are set aside; 1.5 stays apart from 15."""
    folded = fold_numbers(fold(question, pack), pack)
    return "".join(re.findall(r"\w|[%+#<>=≤≥]|[.\-/:](?=\d)", folded))


def conflict(asked: str, question: str, pack: Pack) -> bool:
    """A decisive word differs, however alike the rest is. No model may overrule this."""
    a, b = (fold_numbers(fold(text, pack), pack) for text in (asked, question))
    own, other = numbers_in(a, pack), numbers_in(b, pack)
    if own - other and other - own:
        return True
    if places_in(a, pack) != places_in(b, pack):
        return True
    if not set(possible_kinds(a, pack)) & set(possible_kinds(b, pack)):
        return True
    for one, two in zip(senses(a, pack), senses(b, pack), strict=True):
        if one and two and not one & two:
            return True
    return denies(a, b, pack) or denies(b, a, pack)


def substitutes(asked: str, question: str, pack: Pack) -> bool:
    """Most words are shared, and each has one of substance that the other lacks."""
    a, b = (
        fold_numbers(fold(text, pack), pack) if gap(pack) else bare(text, pack)
        for text in (asked, question)
    )
    own, other = ({stem(word, pack) for word in words(t, pack)} - _light(pack) for t in (a, b))
    added, dropped = (
        [w for w in ws if len(w) > 1 and not holds(t, w, pack)]
        for ws, t in ((own, stemmed(b, pack)), (other, stemmed(a, pack)))
    )
    return bool(added and dropped) and len(own & other) >= max(len(added), len(dropped))


@cache
def _light(pack: Pack) -> frozenset[str]:
    light = [*stop_words(pack), *listed(pack.rules("matching")["light_words"])]
    return frozenset(stem(word, pack) for word in light)


def senses(folded: str, pack: Pack) -> list[set[str]]:
    """For each line of contrasts, which of its senses the text has."""
    text = stemmed(folded, pack)
    return [{own[word] for word in said.findall(text)} for said, own in _contrasts(pack)]


@cache
def _contrasts(pack: Pack) -> list[tuple[re.Pattern[str], dict[str, str]]]:
    lines = (
        {stemmed(word, pack): sense for sense in listed(line) for word in sense.split("/")}
        for line in pack.rules("matching")["contrasts"]
    )
    return [(re.compile(any_of(line, pack)), line) for line in lines]


def denies(one: str, other: str, pack: Pack) -> bool:
    """`one` denies a word that `other`, which denies nothing, affirms."""
    negation, affirmed = pack.rules("matching")["negation"], grams(other, pack)
    denied = (grams(one[found.end() :], pack)[:1] for found in re.finditer(negation, one))
    is_affirmed = any(word in affirmed for each in denied for word in each)
    return is_affirmed and not re.search(negation, other)
