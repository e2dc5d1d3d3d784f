"""Beam search, with or without a source to copy from.

All hypotheses, of all styles, share one cache that only grows: each sees the source and its own
ancestors in it. So the source is read once, and nothing is ever copied or reordered.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wenqu.questions.source import MAX_TARGET_TOKENS, Source, Style
from wenqu.reading.odds import softmax
from wenqu.runtime.decoding import Outputs, Search, Step
from wenqu.runtime.logits import POINTER_SIZE

# A hypothesis this far behind the best, in log-probability, is not worth its row.
WIDEST_GAP = 4.0
# A run this long may not come twice, nor a shorter one twice running, unless the source has that.
REPEAT = 4
GENERATED = -1


@dataclass(frozen=True)
class Hypothesis:
    """For each token, `places` has where in the source it was copied from, or GENERATED."""

    style: Style
    tokens: tuple[int, ...] = ()
    places: tuple[int, ...] = ()
    slots: tuple[int, ...] = ()
    log_probability: float = 0.0
    weakest: float = 0.0

    @property
    def score(self) -> float:
        return self.log_probability / max(1, len(self.tokens))

    def then(self, token: int, gain: float, place: int) -> "Hypothesis":
        tokens, places = (*self.tokens, token), (*self.places, place)
        total, weakest = self.log_probability + gain, min(self.weakest, gain)
        return Hypothesis(self.style, tokens, places, self.slots, total, weakest)


Found = dict[Style, list[Hypothesis]]
# A token that may come next, its log-probability, and its place in the source or GENERATED.
Option = tuple[int, float, int]


class Choices(ABC):
    """What a kind of model may write next. `source` ends in the token that ends what is written."""

    # So many of the first step's tokens are seen by every hypothesis.
    shared = 0
    longest = MAX_TARGET_TOKENS

    def __init__(self, source: Sequence[int]) -> None:
        self.source = source

    @abstractmethod
    def begin(self, styles: Sequence[Style]) -> tuple[Step, list[Hypothesis]]: ...

    @abstractmethod
    def options(self, old: Hypothesis, outputs: Outputs, row: int, count: int) -> Iterator[Option]:
        """The likeliest `count`, given the outputs of the step that held its last token."""


def search(choices: Choices, beams: Mapping[Style, int]) -> Search[Found]:
    """For each style, its finished hypotheses, best first. Each ends as the source does."""
    step, alive = choices.begin(list(beams))
    done: Found = {style: [] for style in beams}
    used = 0
    while True:
        outputs = yield step
        grown = [
            new
            for old in alive
            for option in choices.options(old, outputs, old.slots[-1] - used, beams[old.style] + 1)
            if not _repeats((new := old.then(*option)).tokens, choices.source)
        ]
        alive, used = [], used + len(step.tokens)
        for style, width in beams.items():
            own = [h for h in grown if h.style is style]
            alive += _prune(own, done[style], width, choices.source[-1])
        if not alive or len(alive[0].tokens) == choices.longest:
            return {style: sorted(own, key=lambda h: -h.score) for style, own in done.items()}
        alive = [replace(h, slots=(*h.slots, used + n)) for n, h in enumerate(alive)]
        step = _next_step(alive, choices.shared, used + len(alive))


def beam_search(
    source: Source, vocabulary: np.ndarray, beams: Mapping[Style, int]
) -> Search[Found]:
    return search(WritingOrCopying(source, vocabulary), beams)


class WritingOrCopying(Choices):
    """A token's chance is that of writing it plus those of copying it from each of its places."""

    def __init__(self, source: Source, vocabulary: np.ndarray) -> None:
        super().__init__(source.tokens)
        self.shared, self._types = len(source.tokens), source.types
        every = np.concatenate([vocabulary, source.tokens])
        self._tokens, self._owners = np.unique(every, return_inverse=True)
        self._keys: np.ndarray | None = None
        self._places: dict[int, list[int]] = {}
        for place, token in enumerate(source.tokens):
            self._places.setdefault(token, []).append(place)

    def begin(self, styles: Sequence[Style]) -> tuple[Step, list[Hypothesis]]:
        size, count = self.shared, len(styles)
        sees = np.eye(size + count, dtype=bool)
        sees[:, :size] = True
        tokens = [*self.source, *[self.source[0]] * count]
        step = Step(tokens, [*self._types, *styles], [*range(size), *[size] * count], sees)
        return step, [Hypothesis(style, slots=(size + n,)) for n, style in enumerate(styles)]

    def options(self, old: Hypothesis, outputs: Outputs, row: int, count: int) -> Iterator[Option]:
        words, pointer = outputs
        if self._keys is None:
            self._keys = pointer[: self.shared, POINTER_SIZE:] / POINTER_SIZE**0.5
        pointing = np.einsum("h,sh->s", pointer[row, :POINTER_SIZE], self._keys)
        chances = np.bincount(self._owners, softmax(np.concatenate([words[row], pointing])))
        for choice in np.argpartition(-chances, count)[:count]:
            if (token := int(self._tokens[choice])) != self.source[0]:
                gain = float(np.log(chances[choice] + 1e-30))
                yield token, gain, self._place(token, old, pointing)

    def _place(self, token: int, old: Hypothesis, pointing: np.ndarray) -> int:
        own = self._places.get(token, [])
        if old.places and old.places[-1] + 1 in own:
            return old.places[-1] + 1
        return max(own, key=pointing.__getitem__, default=GENERATED)


def _repeats(tokens: tuple[int, ...], source: Sequence[int]) -> bool:
    doubled = [tokens[-2 * n :] for n in range(2, REPEAT) if tokens[-n:] == tokens[-2 * n : -n]]
    if any(not _count(run, source) for run in doubled):
        return True
    last = tokens[-REPEAT:]
    return (own := _count(last, tokens)) > 1 and own > _count(last, source)


def _count(run: tuple[int, ...], tokens: Sequence[int]) -> int:
    starts = (start for start, token in enumerate(tokens) if token == run[0])
    return sum(tuple(tokens[start : start + len(run)]) == run for start in starts)


def _prune(
    grown: list[Hypothesis], done: list[Hypothesis], width: int, end: int
) -> list[Hypothesis]:
    """Moves those that ended to `done`, and returns those that may yet beat them."""
    best = sorted(grown, key=lambda h: -h.log_probability)[:width]
    best = [h for h in best if h.log_probability > best[0].log_probability - WIDEST_GAP]
    done += [h for h in best if h.tokens[-1] == end]
    if len(done) >= width:
        return []
    bar = max((h.log_probability for h in done), default=-np.inf) - WIDEST_GAP
    return [h for h in best if h.tokens[-1] != end and h.log_probability > bar]


def _next_step(alive: Sequence[Hypothesis], size: int, used: int) -> Step:
    sees = np.zeros((len(alive), used), bool)
    sees[:, :size] = True
    for row, hypothesis in zip(sees, alive, strict=True):
        row[list(hypothesis.slots)] = True
    positions = [size + len(h.slots) - 1 for h in alive]
    return Step([h.tokens[-1] for h in alive], [h.style for h in alive], positions, sees)
