"""Beam search over a vocabulary and a source to copy from.

All hypotheses, of all styles, share one cache that only grows: each sees the source and its own
ancestors in it. So the source is read once, and nothing is ever copied or reordered.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wenqu.questions.source import MAX_TARGET_TOKENS, Source, Style
from wenqu.reading.odds import softmax
from wenqu.runtime.decoding import Search, Step
from wenqu.runtime.writer_graph import POINTER_SIZE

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


def beam_search(
    source: Source, vocabulary: np.ndarray, beams: Mapping[Style, int]
) -> Search[dict[Style, list[Hypothesis]]]:
    """For each style, its finished hypotheses, best first. Each ends in [SEP]."""
    size, choices = len(source.tokens), Choices(source, vocabulary)
    alive = [Hypothesis(style, slots=(size + n,)) for n, style in enumerate(beams)]
    done: dict[Style, list[Hypothesis]] = {style: [] for style in beams}
    words, pointer = yield _first_step(source, alive)
    keys, used = pointer[:size, POINTER_SIZE:] / POINTER_SIZE**0.5, size + len(alive)
    while True:
        places = np.einsum("bh,sh->bs", pointer[-len(alive) :, :POINTER_SIZE], keys)
        grown = list(choices.extend(alive, words[-len(alive) :], places, beams))
        alive = []
        for style, width in beams.items():
            own = [h for h in grown if h.style is style]
            alive += _prune(own, done[style], width, source.tokens[-1])
        if not alive or len(alive[0].tokens) == MAX_TARGET_TOKENS:
            return {style: sorted(own, key=lambda h: -h.score) for style, own in done.items()}
        alive = [replace(h, slots=(*h.slots, used + n)) for n, h in enumerate(alive)]
        used += len(alive)
        words, pointer = yield _next_step(alive, size, used)


class Choices:
    """A token's chance is that of writing it plus those of copying it from each of its places."""

    def __init__(self, source: Source, vocabulary: np.ndarray) -> None:
        self._source = source.tokens
        self._tokens, self._owners = np.unique([*vocabulary, *source.tokens], return_inverse=True)
        self._places: dict[int, list[int]] = {}
        for place, token in enumerate(source.tokens):
            self._places.setdefault(token, []).append(place)

    def extend(
        self,
        alive: Sequence[Hypothesis],
        words: np.ndarray,
        places: np.ndarray,
        beams: Mapping[Style, int],
    ) -> Iterator[Hypothesis]:
        rows = softmax(np.concatenate([words, places], axis=1))
        for old, row, pointing in zip(alive, rows, places, strict=True):
            chances = np.bincount(self._owners, row)
            tried = beams[old.style] + 1
            for choice in np.argpartition(-chances, tried)[:tried]:
                token, gain = int(self._tokens[choice]), float(np.log(chances[choice] + 1e-30))
                if token != self._source[0] and not self._repeats((*old.tokens, token)):
                    yield Hypothesis(
                        old.style,
                        (*old.tokens, token),
                        (*old.places, self._place(token, old, pointing)),
                        old.slots,
                        old.log_probability + gain,
                        min(old.weakest, gain),
                    )

    def _place(self, token: int, old: Hypothesis, pointing: np.ndarray) -> int:
        own = self._places.get(token, [])
        if old.places and old.places[-1] + 1 in own:
            return old.places[-1] + 1
        return max(own, key=pointing.__getitem__, default=GENERATED)

    def _repeats(self, tokens: tuple[int, ...]) -> bool:
        doubled = [tokens[-2 * n :] for n in range(2, REPEAT) if tokens[-n:] == tokens[-2 * n : -n]]
        if any(not _count(run, self._source) for run in doubled):
            return True
        last = tokens[-REPEAT:]
        return (own := _count(last, tokens)) > 1 and own > _count(last, self._source)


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


def _first_step(source: Source, alive: Sequence[Hypothesis]) -> Step:
    size, count = len(source.tokens), len(alive)
    sees = np.eye(size + count, dtype=bool)
    sees[:, :size] = True
    tokens = source.tokens + source.tokens[:1] * count
    types = source.types + [h.style for h in alive]
    return Step(tokens, types, [*range(size), *[size] * count], sees)


def _next_step(alive: Sequence[Hypothesis], size: int, used: int) -> Step:
    sees = np.zeros((len(alive), used), bool)
    sees[:, :size] = True
    for row, hypothesis in zip(sees, alive, strict=True):
        row[list(hypothesis.slots)] = True
    positions = [size + len(h.tokens) for h in alive]
    return Step([h.tokens[-1] for h in alive], [h.style for h in alive], positions, sees)
