"""The reader: does this passage answer the question, and where?"""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from wenqu.packs import Pack
from wenqu.reading.windows import KINDS, Task, Window, windows
from wenqu.runtime.cache import model_spec
from wenqu.runtime.model import load_model
from wenqu.text.normalise import fold, original_span

# A token next to the best span joins it if it is at least this likely to be part of the answer.
PROBABLY_INSIDE = 0.3
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass(frozen=True)
class Reading:
    """`score` is the log-odds that the passage answers; `span` is in its original characters.

    `span_odds` weighs the span against no span at all. The two certainties are probabilities,
    given that the passage answers.
    """

    score: float
    span: tuple[int, int]
    span_odds: float
    span_certainty: float
    kind: str
    kind_certainty: float

    @property
    def polarity(self) -> Literal["yes", "no"] | None:
        return "yes" if self.kind == "yes" else "no" if self.kind == "no" else None


NOTHING = Reading(-100.0, (0, 0), 0.0, 0.0, KINDS[0], 0.0)


class Reader:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._model = load_model(model_spec(pack, "scorer"))

    def read(self, question: str, context: str, text: str) -> Reading:
        folded = (fold(part, self._pack) for part in (question, context, text))
        cut = windows(self._model.tokenizer, Task.READ, *folded)
        readings = [self._read(window, text) for window in cut if window.offsets]
        return max(readings, key=lambda reading: reading.score, default=NOTHING)

    def _read(self, window: Window, text: str) -> Reading:
        model = self._model
        states = model.states(window.tokens, window.types)
        logits = model.head("span", states).T
        spans = np.triu(np.outer(*softmax(logits[:, window.text])))
        first, last = map(int, np.unravel_index(spans.argmax(), spans.shape))
        odds = logits[0, window.text][first] + logits[1, window.text][last] - logits[:, 0].sum()
        # Spans that overlap the best one differ from it only in how much they say.
        overlapping = spans[: last + 1, first:]
        first, last = _widened(overlapping, first, last)
        span = original_span(text, (window.offsets[first][0], window.offsets[last][1]), self._pack)
        kinds = softmax(model.head("kind", states[0]))
        return Reading(
            score=float(model.head("score", states[0])[Task.READ]),
            span=whole_numbers(text, span),
            span_odds=float(odds) / 2,
            span_certainty=float(overlapping.sum()),
            kind=KINDS[kinds.argmax()],
            kind_certainty=float(kinds.max()),
        )


def _widened(overlapping: np.ndarray, first: int, last: int) -> tuple[int, int]:
    """A few words too many do less harm than a condition or a unit left out."""
    least = PROBABLY_INSIDE * overlapping.sum()
    begun = np.flatnonzero(overlapping.sum(1).cumsum() >= least)
    unended = np.flatnonzero(overlapping.sum(0)[::-1].cumsum()[::-1] >= least)
    return min(first, int(begun[0])), max(last, first + int(unended[-1]))


def whole_numbers(text: str, span: tuple[int, int]) -> tuple[int, int]:
    start, end = span
    for number in NUMBER.finditer(text):
        if number.start() < end and number.end() > start:
            start, end = min(start, number.start()), max(end, number.end())
    return start, end


def softmax(logits: np.ndarray) -> np.ndarray:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
