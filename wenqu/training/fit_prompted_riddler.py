"""Trains a T5 riddler on the cases that `wenqu.training.prompted_riddle_examples` wrote.

Three solvers share the adapter, each with a softmax over a case's candidates: the `likelihood` of
the word after the riddle, the same with the candidates `compared` in the prompt, and that of
"yes" when each is `judged` alone. The adapter that does best on the held-out answers is kept.
"""

import random
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor

from wenqu.runtime.backbone import load_tokenizer
from wenqu.training import loop
from wenqu.training.low_rank import autocast
from wenqu.training.tuned_t5 import TunedT5

Case = dict[str, Any]

RANK = 8
VIEWS = ("likelihood", "compared", "judged")
SMOOTHING = 0.1
# The weight of the answer's own likelihood, which guessing without choices depends on.
OPEN = 0.2
# So many cases are sorted by length together.
POOL = 1200
# In characters: what a case costs beside its riddle, and what the usual one costs in all.
OVERHEAD, USUAL = 180, 320
# The shares of the run after which the held-out answers are scored, as they are at its end.
CHECKS = (0.45, 0.7)
SHARPNESS = (0.1, 0.15, 0.2, 0.3, 0.45, 0.7, 1.0)


@dataclass(frozen=True)
class Batch:
    """Targets run by case, then view, then word. The first word is the answer."""

    sources: list[list[int]]
    targets: list[list[int]]
    owners: list[int]
    words: int


class Batcher:
    def __init__(self, tokenizer: Tokenizer, verdict: str) -> None:
        self._tokenizer, self._verdict = tokenizer, tokenizer.encode(verdict).ids[:1]

    def __call__(self, cases: Sequence[Case]) -> Batch:
        batch, numbers = Batch([], [], [], len(cases[0]["words"])), count()
        for case in cases:
            words = [self._tokenizer.encode(word).ids for word in case["words"]]
            asked = [(case["likelihood"], words), (case["compared"], words)]
            for prompt, targets in [*asked, *((p, [self._verdict]) for p in case["judged"])]:
                batch.sources.append(self._tokenizer.encode(prompt).ids)
                batch.targets.extend(targets)
                batch.owners.extend([next(numbers)] * len(targets))
        return batch


def scores(model: TunedT5, batch: Batch) -> Tensor:
    found = model.log_likelihoods(batch.sources, batch.targets, batch.owners)
    return found.sum(1).view(-1, len(VIEWS), batch.words)


def loss(found: Tensor) -> Tensor:
    shares = found.log_softmax(2)
    among = (1 - SMOOTHING) * shares[:, :, 0].mean() + SMOOTHING * shares.mean()
    return -among - OPEN * found[:, :2, 0].mean() / len(VIEWS)


def cut(cases: Sequence[Case], size: int) -> Iterator[list[Case]]:
    """Batches that cost as much as `size` usual cases."""
    batch: list[Case] = []
    for case in cases:
        longest = max(len(own["likelihood"]) for own in [*batch, case])
        if batch and (len(batch) + 1) * (longest + OVERHEAD) > size * USUAL:
            yield batch
            batch = []
        batch.append(case)
    yield batch


def batches_of(epochs: Sequence[list[Case]], share: float, size: int) -> list[list[Case]]:
    order = [case for epoch in epochs for case in random.sample(epoch, len(epoch))]
    order, batches = order[: int(share * len(epochs[0]))], []
    for start in range(0, len(order), POOL):
        own = [*cut(sorted(order[start : start + POOL], key=lambda c: len(c["likelihood"])), size)]
        batches += random.sample(own, len(own))
    return batches


class Keeper:
    """Saves the adapter whenever the three views together do better on the held-out answers."""

    def __init__(self, model: TunedT5, batcher: Batcher, size: int, path: Path) -> None:
        self._model, self._batcher, self._size, self._path = model, batcher, size, path
        self._least = float("inf")

    @torch.no_grad()
    def score(self, name: str, cases: Sequence[Case]) -> Tensor:
        order = sorted(range(len(cases)), key=lambda number: len(cases[number]["likelihood"]))
        batches = map(self._batcher, cut([cases[number] for number in order], 2 * self._size))
        self._model.eval()
        with autocast(self._model.device):
            found = torch.cat([scores(self._model, batch) for batch in batches]).cpu()
        self._model.train()
        found = found[torch.tensor(order).argsort()]
        right = (torch.cat([found, found.sum(1, True)], 1).argmax(2) == 0).float().mean(0)
        shown = (f"{v} {share:.1%}" for v, share in zip([*VIEWS, "all"], right, strict=True))
        print(f"{name}: {', '.join(shown)}", file=sys.stderr)
        return found

    def check(self, held: Sequence[Case]) -> None:
        found = self.score("held", held)
        missed = min(-float((s * found.sum(1)).log_softmax(1)[:, 0].mean()) for s in SHARPNESS)
        print(f"held-out loss {missed:.3f}", file=sys.stderr)
        if missed < self._least:
            self._least = missed
            self._model.save_adapter(self._path)


def main() -> None:
    parser = loop.options("riddler", epochs=4, batch=24, rate=1.5e-3)
    parser.add_argument("--held", type=int, help="score only so many held-out riddles")
    parser.set_defaults(language="en")
    args = parser.parse_args()
    backbone, examples = loop.begin(args)
    model, batcher = TunedT5(backbone, RANK), Batcher(load_tokenizer(backbone), examples["verdict"])
    loop.place(model, args)
    scored = {name: cases[: args.held] for name, cases in examples["scored"].items()}
    held, best = scored.pop("held"), args.adapter
    keeper, args.adapter = Keeper(model, batcher, args.batch, best), best.with_suffix(".last")
    batches = batches_of(examples["epochs"], args.epochs, args.batch)

    def checked() -> Iterator[Batch]:
        began, checks = time.monotonic(), [*CHECKS]
        for step, batch in enumerate(loop.in_background(batches, batcher)):
            done = max(step / len(batches), (time.monotonic() - began) / (60 * args.minutes))
            if checks and done > checks[0]:
                del checks[0]
                keeper.check(held)
            yield batch

    loop.fit(model, checked(), len(batches), lambda batch: loss(scores(model, batch)), args)
    args.adapter.unlink()
    keeper.check(held)
    model.load_adapter(best)
    for name, cases in scored.items():
        keeper.score(name, cases)


if __name__ == "__main__":
    main()
