"""A sentence laid beside its evidence, both folded and without spaces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from wenqu.answering.library import Span
from wenqu.packs import Pack
from wenqu.sentences.alignment import Run, runs
from wenqu.sentences.evidence import Evidence
from wenqu.text.normalise import fold

# The share of a phrase's characters that must be there for it to count as kept.
KEPT = 0.6


def squeezed(text: str, pack: Pack) -> str:
    return fold(text, pack).replace(" ", "")


@dataclass(frozen=True)
class Comparison:
    sentence: str
    evidence: Evidence
    pack: Pack

    @property
    def rules(self) -> dict[str, Any]:
        return dict(self.pack.rules("sentences")["check"])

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

    def clauses(self, start: int, end: int) -> Iterator[str]:
        pause = self.pack.rules("sentences")["pause"]
        return filter(None, re.split(f"{pause}|\n", self.text[start:end]))

    def modals(self, text: str) -> list[tuple[int, int]]:
        """Where each stands, and its line in the pack."""
        pattern = "|".join(f"({line})" for line in self.rules["modals"])
        return [(found.start(), found.lastindex or 0) for found in re.finditer(pattern, text)]

    def keeps(self, phrase: str) -> bool:
        """Of a phrase that lists alternatives, one is enough, but with all its numbers."""
        return any(self._keeps_all(own) for own in re.split(self.rules["alternative"], phrase))

    def _keeps_all(self, phrase: str) -> bool:
        numbers = [found["number"] for found in re.finditer(self.rules["quantity"], phrase)]
        if len(phrase) < 2 or not all(number in self.sentence for number in numbers):
            return bool(phrase) and phrase in self.sentence
        found = {n for n, pair in enumerate(pairwise(phrase)) if "".join(pair) in self.sentence}
        return len(found | {n + 1 for n in found}) >= KEPT * len(phrase)
