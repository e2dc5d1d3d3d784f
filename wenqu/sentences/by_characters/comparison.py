"""A sentence laid beside its evidence, both folded and without spaces."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from wenqu.packs import Pack
from wenqu.sentences.alignment import Run, runs
from wenqu.sentences.candidate import REMEMBERED_TEXTS, Candidate
from wenqu.text.normalise import fold
from wenqu.text.phrases import Span

# The share of a phrase's characters that must be there for it to count as kept.
# Of a list of alternatives, one must be kept, and the second share of the whole.
KEPT, KEPT_OF_LIST = 0.6, 0.5


@lru_cache(REMEMBERED_TEXTS)
def squeezed(text: str, pack: Pack) -> str:
    return fold(text, pack).replace(" ", "")


class Comparison(Candidate):
    @cached_property
    def text(self) -> str:
        return squeezed(self.evidence.passage.text, self.pack)

    @cached_property
    def known(self) -> str:
        """The passage, then its title and heading."""
        return f"{self.text}\n{squeezed(self.evidence.context, self.pack)}"

    @cached_property
    def span(self) -> Span:
        return self.placed(self.evidence.span)

    @property
    def answer(self) -> str:
        return self.text[slice(*self.span)]

    @cached_property
    def quotation(self) -> list[Span]:
        return [self.placed(span) for span in self.evidence.quotation(self.pack)]

    @cached_property
    def runs(self) -> list[Run]:
        return list(runs(self.sentence, self.known, self.quotation[0][0]))

    def placed(self, span: Span) -> Span:
        start, end = (len(squeezed(self.evidence.passage.text[:at], self.pack)) for at in span)
        return start, end

    def since(self, mark: str, text: str, place: int) -> str:
        """What comes before `place`, back to the last pause or stop."""
        return str(re.split(f"{self.pack.rules('sentences')[mark]}|\n", text[:place])[-1])

    def next_mark(self, mark: str, place: int) -> int:
        """Where the passage has its next pause or stop, or ends."""
        rest = re.split(f"{self.pack.rules('sentences')[mark]}|\n", self.text[place:])[0]
        return place + len(rest)

    def clauses(self, start: int, end: int) -> Iterator[str]:
        pause = self.pack.rules("sentences")["pause"]
        return filter(None, re.split(f"{pause}|\n", self.text[start:end]))

    def modals(self, text: str) -> list[tuple[int, int]]:
        """Where each stands, and its line in the pack."""
        pattern = "|".join(f"({line})" for line in self.rules["modals"])
        return [(found.start(), found.lastindex or 0) for found in re.finditer(pattern, text)]

    @cached_property
    def statement(self) -> int:
        """Where the answer's statement starts."""
        start = self.span[0]
        return max(self.quotation[0][0], start - len(self.since("stop", self.text, start)))

    @cached_property
    def clause(self) -> Span:
        """The answer, out to the pauses on either side."""
        start, end = self.span
        first = max(self.statement, start - len(self.since("pause", self.text, start)))
        return first, self.next_mark("pause", end)

    def keeps(self, phrase: str) -> bool:
        """A phrase from outside the answer's clause is not kept by that clause's words."""
        own, said = self.text[slice(*self.clause)], self.sentence
        said = said if phrase in own else said.replace(own, "\0")
        alternatives = re.split(self.rules["alternative"], phrase)
        is_kept = any(_share(one, said) >= KEPT and self._has_numbers(one) for one in alternatives)
        return is_kept and (self.evidence.passage.is_row or _share(phrase, said) >= KEPT_OF_LIST)

    def _has_numbers(self, phrase: str) -> bool:
        found = re.finditer(self.rules["quantity"], phrase)
        return all(quantity["number"] in self.sentence for quantity in found)


def _share(phrase: str, sentence: str) -> float:
    if len(phrase) < 2:
        return float(bool(phrase) and phrase in sentence)
    found = {n for n, pair in enumerate(pairwise(phrase)) if "".join(pair) in sentence}
    return len(found | {n + 1 for n in found}) / len(phrase)
