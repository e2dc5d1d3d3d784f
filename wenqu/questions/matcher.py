"""Whether two questions ask the same thing."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from wenqu.packs import Pack
from wenqu.reading.odds import log_odds
from wenqu.reading.question_form import possible_kinds
from wenqu.reading.windows import Task
from wenqu.text.normalise import fold, fold_numbers
from wenqu.text.numbers import numbers_in
from wenqu.text.places import places_in
from wenqu.text.terms import stop_words, words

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
        pairs = set(pairwise(asked))
        nearest = max(similar, key=lambda s: len(pairs.intersection(pairwise(s))), default=question)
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
    for line in pack.rules("matching")["contrasts"]:
        one, two = _senses(a, line), _senses(b, line)
        if one and two and not one & two:
            return True
    return denies(a, b, pack) or denies(b, a, pack)


def substitutes(asked: str, question: str, pack: Pack) -> bool:
    """Most words are shared, and each has one of substance that the other lacks."""
    a, b = bare(asked, pack), bare(question, pack)
    skipped = stop_words(pack) | set(pack.rules("matching")["light_words"].split())
    own, other = ({word for word in words(text) if word not in skipped} for text in (a, b))
    added, dropped = (
        [w for w in ws if w not in t and len(w) > 1] for ws, t in ((own, b), (other, a))
    )
    return bool(added and dropped) and len(own & other) >= max(len(added), len(dropped))


def _senses(folded: str, line: str) -> set[str]:
    senses = {word: sense for sense in line.split() for word in sense.split("/")}
    longest_first = "|".join(sorted(senses, key=len, reverse=True))
    return {senses[word] for word in re.findall(longest_first, folded)}


def denies(one: str, other: str, pack: Pack) -> bool:
    """`one` denies a word that `other`, which denies nothing, affirms."""
    negation = pack.rules("matching")["negation"]
    denied = [one[found.end() : found.end() + 2] for found in re.finditer(negation, one)]
    return any(word in other for word in denied) and not re.search(negation, other)
