"""Trains a T5 writer on the tokens that `wenqu.training.t5_writing_examples` wrote."""

import random
import sys
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

import torch
from torch import Tensor

from wenqu.training import loop
from wenqu.training.low_rank import autocast
from wenqu.training.tuned_t5 import TunedT5

Row = dict[str, Any]

RANK = 16
# So many rows are sorted by length together. Few enough that a batch still mixes the sets.
POOL = 4096
# A target's token passes through a longer stack, and is scored against the whole vocabulary.
TARGET_COST = 2
# A token and the end. Such targets are batched apart, or longer ones would drown them.
ONE_WORD = 2
REPORTED_ROWS = 48
# Through a set in one epoch. Rows made by rule are many and alike.
PASSES = {
    "domain formal": 1.6,
    "graph from_form": 0.4,
    "graph paraphrase": 0.3,
    "graph template": 0.5,
    "graph-listed from_form": 0.6,
    "sentence answer": 0.7,
}


def batches_by_length(rows: Sequence[Row], tokens: int) -> list[list[Row]]:
    """Each costs about `tokens`, padding included."""
    pools = loop.shuffled_batches(rows, 1, POOL)
    parts = (
        [row for row in pool if (len(row["target"]) <= ONE_WORD) == is_short]
        for pool in pools
        for is_short in (False, True)
    )
    batches = [batch for part in parts if part for batch in _cut(part, tokens)]
    random.shuffle(batches)
    return batches


def _cut(pool: Sequence[Row], tokens: int) -> Iterator[list[Row]]:
    batch: list[Row] = []
    longest = 0
    for row in sorted(pool, key=lambda row: len(row["source"])):
        longest = max(longest, len(row["target"]))
        if batch and (len(batch) + 1) * (len(row["source"]) + TARGET_COST * longest) > tokens:
            yield batch
            batch, longest = [], len(row["target"])
        batch.append(row)
    yield batch


def loss(model: TunedT5, rows: Sequence[Row]) -> Tensor:
    """A row's `given` first tokens are its style's opening, which the writer never chooses."""
    found = model.log_likelihoods([row["source"] for row in rows], [row["target"] for row in rows])
    given = model.tensor([row["given"] for row in rows])
    chosen = torch.arange(found.shape[1], device=model.device) >= given[:, None]
    return -(found * chosen).sum() / sum(len(row["target"]) - row["given"] for row in rows)


@torch.no_grad()
def report(model: TunedT5, rows: Sequence[Row]) -> None:
    for name in sorted({row["set"] for row in rows}):
        own = [row for row in rows if row["set"] == name]
        with autocast(model.device):
            mean = loss(model, own[:: -(-len(own) // REPORTED_ROWS)])
        print(f"{name}: {len(own)} rows, loss {mean:.3f} on a sample of them", file=sys.stderr)


def main() -> None:
    parser = loop.options("writer", epochs=4, batch=14000, rate=2e-3)
    parser.add_argument("--frozen", type=int, default=0, help="the encoder's lowest blocks")
    loop.allow_passes(parser)
    parser.epilog = "--batch counts tokens."
    parser.set_defaults(language="en")
    args = parser.parse_args()
    backbone, rows = loop.begin(args)
    model = TunedT5(backbone, RANK)
    model.freeze_lowest(args.frozen)
    loop.place(model, args)
    batches = batches_by_length(loop.mixed(rows, itemgetter("set"), args, PASSES), args.batch)
    loop.fit(model, batches, len(batches), lambda batch: loss(model, batch), args)
    model.load_adapter(args.adapter)
    report(model, rows)


if __name__ == "__main__":
    main()
