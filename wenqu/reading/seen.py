"""What the reader made of each token, kept so that wording need not run it again."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

import numpy as np
from tokenizers import Tokenizer

from wenqu.packs import Pack
from wenqu.reading.windows import Window
from wenqu.text.normalise import fold


@dataclass(frozen=True, eq=False)
class Seen:
    """`asked` is the folded question, and `start` where in the passage the reading began."""

    asked: str
    window: Window
    states: np.ndarray
    start: int = 0

    def of_text(self, text: str, places: Sequence[int], pack: Pack) -> list[int] | None:
        """The token that holds each character of the passage; None unless it saw them all."""
        offsets, ends = self.window.offsets, _folded_ends(text[self.start :], pack)
        if places[0] < self.start:
            return None
        own = [ends[place - self.start] for place in places]
        if own[0] <= offsets[0][0] or own[-1] > offsets[-1][1]:
            return None
        return _tokens(offsets, own, self.window.text.start)

    def of_question(
        self, question: str, places: Sequence[int], tokenizer: Tokenizer, pack: Pack
    ) -> list[int]:
        """Words that were changed or left out for the reader have the tokens in their place."""
        changes = SequenceMatcher(None, fold(question, pack), self.asked, False).get_opcodes()
        moved = [0]
        for _, start, end, first, last in changes:
            moved += [min(first + n + 1, max(last, 1)) for n in range(end - start)]
        ends = _folded_ends(question, pack)
        offsets = tokenizer.encode(self.asked, add_special_tokens=False).offsets
        tokens = _tokens(offsets, [moved[ends[place]] for place in places], 1)
        return [min(token, self.window.text.start - 1) for token in tokens]


def _folded_ends(text: str, pack: Pack) -> list[int]:
    return list(accumulate(len(fold(character, pack)) for character in text))


def _tokens(offsets: Sequence[tuple[int, int]], ends: Sequence[int], first: int) -> list[int]:
    found: list[int] = (first - 1 + np.searchsorted([a for a, _ in offsets], ends)).tolist()
    return found
