"""Running a prepared T5 on the CPU: searches, several at a time, and scores for given text."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.cache import prepared
from wenqu.runtime.decoding import Result, Search, Step, padded
from wenqu.runtime.logits import NEVER
from wenqu.runtime.model import CORES, load_model, on_all_cores, open_session
from wenqu.runtime.t5_layout import ENCODER_FILE, START

Tokens = Sequence[int]

# A step's time goes to reading the weights, so searches share it. Each keeps up to 25 MB.
TOGETHER = 6


class T5:
    """No result depends on what else was run with it."""

    def __init__(self, spec: ModelSpec) -> None:
        model = load_model(spec)
        self.tokenizer, self.decoder, self._biases = model.tokenizer, model.session, model.heads
        self._encoder = open_session(prepared(spec) / ENCODER_FILE)

    def run(self, sources: Sequence[Tokens], searches: Sequence[Search[Result]]) -> list[Result]:
        """Each search is sent the log-probabilities that follow each token of its step."""
        order = sorted(range(len(sources)), key=lambda number: len(sources[number]))
        count = -(-len(order) // (TOGETHER * CORES)) * CORES
        groups = [group.tolist() for group in np.array_split(order, count or 1) if len(group)]
        found = on_all_cores(
            lambda own: _finish(
                Rows(self, [sources[n] for n in own]), {n: searches[n] for n in own}
            ),
            groups,
        )
        results = {number: result for own in found for number, result in own.items()}
        return [results[number] for number in range(len(sources))]

    def first(self, source: Tokens) -> np.ndarray:
        """The log-probability of each token of the vocabulary to be the first one written."""
        return np.asarray(Rows(self, [source]).advance([tree([()])[0]])[0][0])

    def log_likelihoods(self, source: Tokens, targets: Sequence[Tokens]) -> list[np.ndarray]:
        """Of each token of each target."""
        step, paths = tree([target[:-1] for target in targets])
        (found,) = Rows(self, [source]).advance([step])
        pairs = zip(paths, targets, strict=True)
        return [found[list(path[: len(target)]), list(target)] for path, target in pairs]

    def read(self, source: Tokens) -> np.ndarray:
        """Keys and values for each layer of the decoder in turn, by head and then by token."""
        places = np.arange(len(source))
        inputs = {"tokens": np.array(source, np.int64), "spread": places[None], "real": places}
        bias = self.bias("encoder", (places - places[:, None])[None])
        (read,) = self._encoder.run(None, inputs | {"bias": bias})
        _, heads, _, size = self.decoder.get_inputs()[-1].shape
        return np.asarray(read.reshape(len(source), -1, heads, size).transpose(1, 2, 0, 3))

    def bias(self, stack: str, distances: np.ndarray) -> np.ndarray:
        """By row, head, query and key."""
        table = self._biases[stack]
        found = table.take(distances + table.shape[1] // 2, axis=1, mode="clip")
        return np.ascontiguousarray(found.swapaxes(0, 1))


class Rows:
    """What the decoder keeps of several sources, a padded row each, and of what followed them."""

    def __init__(self, model: T5, sources: Sequence[Tokens]) -> None:
        self._model = model
        lengths = np.array([len(source) for source in sources])
        self._source_bias = _ruling_out(np.arange(lengths.max()) < lengths[:, None])
        for row, source in enumerate(sources):
            tables, heads, length, size = (read := model.read(source)).shape
            if row == 0:
                self._read = list(np.zeros((tables, len(sources), heads, lengths.max(), size), "f"))
            for kept, own in zip(self._read, read, strict=True):
                kept[row, :, :length] = own
        self._past = [kept[:, :, :0] for kept in self._read]
        self._positions = np.zeros((len(sources), 0), np.int64)
        self._columns: list[list[int]] = [[] for _ in sources]

    def advance(self, steps: Sequence[Step]) -> list[np.ndarray]:
        cached = self._positions.shape[1]
        (tokens, _, new), sees, self._columns = padded(
            dict(enumerate(steps)), self._columns, cached
        )
        self._positions = np.concatenate([self._positions, new], axis=1)
        counts = np.array([len(step.tokens) for step in steps])
        real = np.arange(counts.max()) < counts[:, None]
        bias = self._model.bias("decoder", self._positions[:, None] - new[:, :, None])
        inputs = {
            "tokens": tokens[real],
            "spread": real.cumsum().reshape(real.shape) - 1,
            "real": np.flatnonzero(real),
            "bias": bias + _ruling_out(sees)[:, None],
            "source_bias": self._source_bias[:, None, None].repeat(real.shape[1], axis=2),
        }
        for kind, tables in (("past", self._past), ("read", self._read)):
            inputs |= {f"{kind}{n // 2}.{'kv'[n % 2]}": kept for n, kept in enumerate(tables)}
        found, *self._past = self._model.decoder.run(None, inputs)
        return [found[start:end] for start, end in pairwise([0, *counts.cumsum()])]

    def drop(self, row: int) -> None:
        """The last row takes its place, so no other is copied."""
        self._read = [_without(kept, row) for kept in self._read]
        self._past = [_without(kept, row) for kept in self._past]
        self._positions = _without(self._positions, row)
        self._source_bias = _without(self._source_bias, row)
        self._columns = _without(self._columns, row)


def _without(rows: Any, row: int) -> Any:
    rows[row] = rows[-1]
    return rows[:-1]


def _finish(rows: Rows, searches: dict[int, Search[Result]]) -> dict[int, Result]:
    waiting, results = [(number, next(search)) for number, search in searches.items()], {}
    while waiting:
        found = rows.advance([step for _, step in waiting])
        for row, (number, _) in reversed(list(enumerate(waiting))):
            try:
                waiting[row] = number, searches[number].send((found[row],))
            except StopIteration as end:
                results[number], waiting = end.value, _without(waiting, row)
                rows.drop(row)
    return results


def _ruling_out(sees: np.ndarray) -> np.ndarray:
    return np.where(sees, np.float32(0), np.float32(NEVER))


def tree(beginnings: Sequence[Tokens]) -> tuple[Step, list[tuple[int, ...]]]:
    """A first step that holds them all, and each one's slots in it, from the start token on."""
    slots: dict[tuple[int, ...], int] = {}
    paths = [
        tuple(slots.setdefault((START, *own[:size]), len(slots)) for size in range(len(own) + 1))
        for own in beginnings or [()]
    ]
    sees = np.zeros((len(slots), len(slots)), bool)
    for path in paths:
        sees[np.ix_(path, path)] = np.tri(len(path), dtype=bool)
    tokens, positions = [run[-1] for run in slots], [len(run) - 1 for run in slots]
    return Step(tokens, [0] * len(slots), positions, sees), paths[: len(beginnings)]


def is_t5(spec: ModelSpec) -> bool:
    return (prepared(spec) / ENCODER_FILE).exists()


load_t5 = cache(T5)
