"""Trains the ranker: the scorer's recipe, on the lowest layers of a much smaller backbone.

One ranker serves every language, and questions asked across them.
"""

from pathlib import Path
from typing import Any

from wenqu.reading.windows import RANKER_TOKENS, Task
from wenqu.runtime.backbone import load_tokenizer
from wenqu.training import loop
from wenqu.training.fit_scorer import Caser, Scorer

RANK = 64
NEGATIVES = 5
# There are few translated questions, and each meets other negatives every time.
ACROSS_REPEATS = 3


def _shifted(example: dict[str, Any], by: int) -> dict[str, Any]:
    right = None if example["text"] is None else example["text"] + by
    return example | {"text": right, "negatives": [text + by for text in example["negatives"]]}


def main() -> None:
    parser = loop.options("ranker", epochs=4, batch=128, rate=2e-3)
    parser.add_argument("--also", type=Path, nargs="*", default=[], help="other packs' examples")
    parser.add_argument("--across", type=Path, nargs="*", default=[])
    parser.add_argument("--layers", type=int, default=6)
    args = parser.parse_args()
    backbone, own = loop.begin(args)
    texts, examples = [], []
    for data, is_across in [
        (own, False),
        *((loop.read_examples(path), False) for path in args.also),
        *((loop.read_examples(path), True) for path in args.across),
    ]:
        kept = [e for e in data["examples"] if is_across or e["task"] == Task.READ]
        examples += [_shifted(e, len(texts)) for e in kept] * (ACROSS_REPEATS**is_across)
        texts += data["texts"]
    model = Scorer(backbone, RANK, args.layers)
    loop.place(model, args)
    batches = loop.shuffled_batches(examples, args.epochs, args.batch)
    caser = Caser(load_tokenizer(backbone), texts, NEGATIVES, RANKER_TOKENS)
    loop.fit(model, loop.in_background(batches, caser), len(batches), model.loss, args)


if __name__ == "__main__":
    main()
