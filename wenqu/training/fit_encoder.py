"""Trains the search encoder to put a question near its passage, and far from the batch's others."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from wenqu.reading.windows import Task
from wenqu.runtime.backbone import load_tokenizer
from wenqu.search.index import MAX_VECTOR_TOKENS
from wenqu.training import loop
from wenqu.training.tuned_bert import Tokens, TunedBert

RANK = 32
TEMPERATURE = 0.05
TWIN_WEIGHT = 20

Example = dict[str, Any]


def vectors(model: TunedBert, texts: Sequence[list[int]]) -> Tensor:
    flat, starts = model.states([Tokens(ids, [0] * len(ids)) for ids in texts])
    rows, real = model.spread(flat, starts, np.array([len(ids) for ids in texts]))
    return normalize((rows.float() * real[..., None]).sum(1), dim=-1)


def tokenised(data: dict[str, Any], backbone: Path) -> tuple[list[list[int]], list[Example]]:
    tokenizer = load_tokenizer(backbone)
    tokenizer.enable_truncation(MAX_VECTOR_TOKENS)
    texts = [e.ids for e in tokenizer.encode_batch(["\n".join(t).strip() for t in data["texts"]])]
    answered = [example for example in data["examples"] if example["text"] is not None]
    asked = tokenizer.encode_batch([example["question"] for example in answered])
    return texts, [{**e, "ids": q.ids} for e, q in zip(answered, asked, strict=True)]


def within(model: TunedBert, batch: Sequence[Example], texts: Sequence[list[int]]) -> Tensor:
    wrong = {random.choice(e["negatives"]) for e in batch if e["negatives"]}
    shown = list(wrong | {example["text"] for example in batch})
    found = vectors(model, [e["ids"] for e in batch] + [texts[text] for text in shown])
    right = model.tensor([shown.index(e["text"]) for e in batch])
    return _contrast(found[: len(batch)], found[len(batch) :], right)


def across(model: TunedBert, batch: Sequence[Example], anchors: Tensor) -> Tensor:
    """A question must find its passage among another encoder's vectors, and lie on its twin's."""
    asked, right = vectors(model, [e["ids"] for e in batch]), [e["text"] for e in batch]
    twins = model.tensor([e["task"] == Task.MATCH for e in batch])
    apart = (1 - (asked * anchors[right]).sum(1)) * twins
    return _contrast(asked, anchors, model.tensor(right)) + TWIN_WEIGHT * apart.mean()


def _contrast(asked: Tensor, texts: Tensor, right: Tensor) -> Tensor:
    with torch.autocast(asked.device.type, enabled=False):
        return cross_entropy(asked @ texts.T / TEMPERATURE, right)


def main() -> None:
    parser = loop.options("encoder", epochs=4, batch=256, rate=1.5e-3)
    parser.add_argument(
        "--across", type=Path, help="questions on texts that the --start-from adapter indexes"
    )
    args = parser.parse_args()
    backbone, data = loop.begin(args)
    model = TunedBert(backbone, RANK)
    loop.place(model, args)
    texts, examples = tokenised(data, backbone)
    if args.across:
        foreign, translated = tokenised(loop.read_examples(args.across), backbone)
        with torch.no_grad(), torch.autocast(model.device.type, torch.bfloat16):
            starts = range(0, len(foreign), args.batch)
            anchors = torch.cat(
                [vectors(model.eval(), foreign[n : n + args.batch]) for n in starts]
            )

    def loss(batch: Sequence[Example]) -> Tensor:
        own = within(model, batch, texts)
        if not args.across:
            return own
        return own + across(model, random.sample(translated, len(batch)), anchors)

    batches = loop.shuffled_batches(examples, args.epochs, args.batch)
    loop.fit(model, batches, len(batches), loss, args)


if __name__ == "__main__":
    main()
