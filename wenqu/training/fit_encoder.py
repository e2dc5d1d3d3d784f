"""Trains the search encoder to put a question near its passage, and far from the batch's others."""

import math
import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from wenqu.runtime.backbone import load_tokenizer
from wenqu.search.index import MAX_VECTOR_TOKENS
from wenqu.training import loop
from wenqu.training.tuned_bert import Tokens, TunedBert

RANK = 32
TEMPERATURE = 0.05


def vectors(model: TunedBert, texts: Sequence[list[int]]) -> Tensor:
    flat, starts = model.states([Tokens(ids, [0] * len(ids)) for ids in texts])
    rows, real = model.spread(flat, starts, np.array([len(ids) for ids in texts]))
    return normalize((rows.float() * real[..., None]).sum(1), dim=-1)


def main() -> None:
    parser = loop.options("encoder", epochs=4, batch=256, rate=1.5e-3)
    parser.add_argument("--longest", type=float, default=math.inf, help="passage, in characters")
    args = parser.parse_args()
    backbone, data = loop.begin(args)
    model = TunedBert(backbone, RANK)
    loop.place(model, args)
    tokenizer = load_tokenizer(backbone)
    tokenizer.enable_truncation(MAX_VECTOR_TOKENS)
    texts = [e.ids for e in tokenizer.encode_batch(["\n".join(t).strip() for t in data["texts"]])]
    kept = loop.within(data, args.longest)
    asked = tokenizer.encode_batch([example["question"] for example in kept])
    examples = [{**e, "ids": q.ids} for e, q in zip(kept, asked, strict=True)]

    def loss(batch: Sequence[dict[str, Any]]) -> Tensor:
        wrong = {random.choice(e["negatives"]) for e in batch if e["negatives"]}
        shown = list(wrong | {example["text"] for example in batch})
        found = vectors(model, [e["ids"] for e in batch] + [texts[text] for text in shown])
        with torch.autocast(model.device.type, enabled=False):
            scores = found[: len(batch)] @ found[len(batch) :].T / TEMPERATURE
        return cross_entropy(scores, model.tensor([shown.index(e["text"]) for e in batch]))

    batches = loop.shuffled_batches(examples, args.epochs, args.batch)
    loop.fit(model, batches, len(batches), loss, args)


if __name__ == "__main__":
    main()
