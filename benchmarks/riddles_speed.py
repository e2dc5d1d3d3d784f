"""Riddles per CPU second, on one thread: the whole solver, in int8 and in stock transformers."""

import time
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import torch

from benchmarks.evaluation import options
from benchmarks.riddles_stock import StockRiddler
from benchmarks.stock_models import stock_bert
from wenqu.riddles.panel import Models
from wenqu.riddles.solver import REMEMBERED_VECTORS, Solver
from wenqu.runtime.backbone import ModelSpec, fetch, load_tokenizer
from wenqu.training.riddle_examples import PACK, read_riddles


def stock_encoder() -> Callable[[str], np.ndarray]:
    bert = stock_bert(PACK, "encoder")[0]
    tokenizer = load_tokenizer(fetch(ModelSpec.of(PACK, "encoder")))

    @lru_cache(REMEMBERED_VECTORS)
    @torch.inference_mode()
    def encode(text: str) -> np.ndarray:
        mean = bert(torch.tensor([tokenizer.encode(text).ids]))[0][0].mean(0)
        return (mean / mean.norm()).numpy()

    return encode


def solver_with(models: Models) -> Solver:
    solver = Solver(PACK)
    solver.models = models
    return solver


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--rows", type=int, default=40)
    args = parser.parse_args()
    torch.set_num_threads(1)
    rows = read_riddles(args.data, "choice-zh.dev")
    warm_up, *rows = rows[:: len(rows) // args.rows][: args.rows + 1]
    solvers = {
        "Wenqu": Solver(PACK),
        "stock, a row per choice": solver_with(Models(StockRiddler(PACK, True), stock_encoder())),
        "stock, one sequence": solver_with(Models(StockRiddler(PACK, False), stock_encoder())),
    }
    seconds, agreed = dict.fromkeys(solvers, 0.0), dict.fromkeys(solvers, 0)
    for row in [warm_up, *rows]:
        picks = {}
        for name, solver in solvers.items():  # in turn, so that a busy machine slows all alike
            began = time.process_time()
            picks[name] = solver.choose(row.riddle, row.hint, [row.answer, *row.others]).choice
            if row is not warm_up:
                seconds[name] += time.process_time() - began
                agreed[name] += picks[name] == picks["Wenqu"]
    for name, spent in seconds.items():
        print(
            f"{name}: {len(rows) / spent:.1f} riddles a second, {spent / seconds['Wenqu']:.1f}"
            f" times Wenqu's time, the same pick in {agreed[name]} of {len(rows)}"
        )


if __name__ == "__main__":
    main()
