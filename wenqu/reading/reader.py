"""The reader: does this passage answer the question, and where?"""

import re
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from wenqu.packs import Pack
from wenqu.reading.letter_case import as_read
from wenqu.reading.odds import softmax
from wenqu.reading.question_form import possible_kinds, stated_polarity
from wenqu.reading.seen import Seen
from wenqu.reading.spans import best_span, whole_span, without_frills
from wenqu.reading.windows import KINDS, Task, Window, windows
from wenqu.runtime.cache import model_spec
from wenqu.runtime.model import load_model
from wenqu.text.normalise import fold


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
    seen: Seen | None = field(default=None, compare=False, repr=False)

    @property
    def polarity(self) -> Literal["yes", "no"] | None:
        return "yes" if self.kind == "yes" else "no" if self.kind == "no" else None


NOTHING = Reading(-100.0, (0, 0), 0.0, 0.0, KINDS[0], 0.0)


class Reader:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._model = load_model(model_spec(pack, "scorer"))

    def read(
        self, question: str, context: str, text: str, part: tuple[int, int] | None = None
    ) -> Reading:
        """With a `part` of the text, only that is read."""
        start, end = part or (0, len(text))
        text = text[start:end]
        asked = fold(question, self._pack)
        above, shown = (as_read(each, self._pack) for each in (context, text))
        cut = windows(self._model.tokenizer, Task.READ, asked, above, shown)
        readings = [self._read(window, asked, text, start) for window in cut if window.offsets]
        return max(readings, key=lambda reading: reading.score, default=NOTHING)

    def _read(self, window: Window, asked: str, text: str, shift: int) -> Reading:
        head, states = self._model.head, self._model.states(window.tokens, window.types)
        # Logits of each kind, and of each token being first and last.
        kinds, edges = head("kind", states[0]), head("span", states).T
        kinds = softmax(np.where(np.isin(KINDS, possible_kinds(asked, self._pack)), kinds, -np.inf))
        kind, folded = KINDS[kinds.argmax()], fold(text, self._pack)
        # Only a list or a definition runs on past the end of a statement.
        rules = self._pack.rules("reading")
        stop = rules["statement_end"]
        stops = [] if kind in ("list", "def") else [m.end() for m in re.finditer(stop, folded)]
        statements = np.searchsorted(stops, [start for start, _ in window.offsets], "right")
        first, last, certainty = best_span(
            edges[:, window.text], statements, rules["span"]["inside"]
        )
        start, end = window.offsets[first][0], window.offsets[last][1]
        if kind in ("yes", "no"):
            kind = stated_polarity(asked, folded[start:end], self._pack) or kind
        start, end = whole_span(text, without_frills(folded, (start, end), self._pack), self._pack)
        return Reading(
            score=float(head("score", states[0])[Task.READ]),
            span=(shift + start, shift + end),
            span_odds=float((edges[:, window.text].max(axis=1) - edges[:, 0]).mean()),
            span_certainty=certainty,
            kind=kind,
            kind_certainty=float(kinds.max()),
            seen=Seen(asked, window, states, shift),
        )
