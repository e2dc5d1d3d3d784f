"""Questions per CPU second: int8 against torch, with the same weights and the same search."""

import random
import time
from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import gelu, layer_norm, linear

from benchmarks.evaluation import LANGUAGE, options
from benchmarks.stock_models import stock_bert
from wenqu.packs import Pack
from wenqu.questions.source import Style
from wenqu.questions.writer import BEAMS, Prompt, Writer
from wenqu.runtime.decoding import Result, Search
from wenqu.runtime.writer_graph import NEVER
from wenqu.training.corpus import read_rows


class PlainLoop(Writer):
    """transformers' BertModel over everything so far, at each step. Beams share a source."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._bert, self._weights = stock_bert(pack, "writer")

    @torch.inference_mode()
    def _run(self, searches: Sequence[Search[Result]]) -> list[Result]:
        return [self._run_one(search) for search in searches]

    def _run_one(self, search: Search[Result]) -> Result:
        step, inputs, sees = next(search), np.zeros((3, 0), np.int64), np.zeros((0, 0), bool)
        while True:
            new = len(step.tokens)
            inputs = np.hstack([inputs, [step.tokens, step.types, step.positions]])
            sees = np.vstack([np.pad(sees, ((0, 0), (0, new))), step.sees])
            tokens, types, positions = torch.tensor(inputs)[:, None]
            mask = torch.where(torch.tensor(sees), 0.0, NEVER)[None, None]
            states = self._bert(tokens, mask, types, positions)[0][0, -new:]
            hidden = layer_norm(
                gelu(linear(states, *self._head("transform"))), [768], *self._head("LayerNorm")
            )
            table = self._weights["embeddings.word_embeddings.weight"][self._vocabulary]
            words = linear(hidden, table, self._weights["head.words.bias"][self._vocabulary])
            try:
                step = search.send((words.numpy(), linear(states, *self._head("pointer")).numpy()))
            except StopIteration as end:
                result: Result = end.value
                return result

    def _head(self, name: str) -> list[torch.Tensor]:
        return [self._weights[f"head.{name}.{part}"] for part in ("weight", "bias")]


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--rows", type=int, default=24)
    args = parser.parse_args()
    pack = Pack(LANGUAGE)
    rows = [row for row in read_rows(args.data / "clauses/clauses.dev.jsonl.gz") if row["answers"]]
    prompts = [
        Prompt(row["title"], row["context"], (a["start"], a["start"] + len(a["text"])))
        for row in random.Random(0).sample(rows, args.rows)
        for a in row["answers"][:1]
    ]
    writers = {
        "int8": Writer(pack),
        "plain torch loop": PlainLoop(pack),
        "torch with a cache, batched": Writer(pack, "cpu"),
    }
    texts, seconds = {}, {}
    for name, writer in writers.items():
        writer.write_all(prompts[:1], {Style.FORMAL: BEAMS})
        began = time.process_time()
        texts[name] = [
            w[Style.FORMAL][0].text for w in writer.write_all(prompts, {Style.FORMAL: BEAMS})
        ]
        seconds[name] = time.process_time() - began
        same = sum(a == b for a, b in zip(texts[name], texts["int8"], strict=True))
        print(f"{name}: {len(prompts) / seconds[name]:.2f} a second,", end=" ")
        print(f"{seconds[name] / seconds['int8']:.1f}x the time, {same} of {len(prompts)} the same")


if __name__ == "__main__":
    main()
