"""The reader: does this passage answer the question, and where?"""

from dataclasses import dataclass

import numpy as np

from wenqu.packs import Pack
from wenqu.reading.windows import KINDS, Task, Window, windows
from wenqu.runtime.cache import model_spec
from wenqu.runtime.model import load_model
from wenqu.text.normalise import fold, original_span


@dataclass(frozen=True)
class Reading:
    """`score` is the log-odds that the passage answers; `span` is in its original characters.

    `span_certainty` and `kind_certainty` are probabilities, given that it does.
    """

    score: float
    span: tuple[int, int]
    span_certainty: float
    kind: str
    kind_certainty: float


NOTHING = Reading(-np.inf, (0, 0), 0.0, KINDS[0], 0.0)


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
        begins, ends = softmax(model.head("span", states[window.text]).T)
        spans = np.triu(np.outer(begins, ends))
        first, last = np.unravel_index(spans.argmax(), spans.shape)
        kinds = softmax(model.head("kind", states[0]))
        return Reading(
            score=float(model.head("score", states[0])[Task.READ]),
            span=original_span(text, (window.offsets[first][0], window.offsets[last][1]), self._pack),
            # Spans that overlap the best one differ from it only in how much they say.
            span_certainty=float(spans[: last + 1, first:].sum()),
            kind=KINDS[kinds.argmax()],
            kind_certainty=float(kinds.max()),
        )


def softmax(logits: np.ndarray) -> np.ndarray:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
