"""The writer in torch, for a GPU: many searches advance together, a padded row each."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Generic

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from wenqu.runtime.backbone import ModelSpec, fetch, merged_weights, read_config
from wenqu.runtime.decoding import Result, Search, Step, padded
from wenqu.runtime.writer_graph import with_vocabulary

logger = logging.getLogger(__name__)

# Searches that run together. Each keeps up to 20 MB of keys and values in half precision.
BATCH = 128
# The layers that score words keep full precision: beams are told apart by small differences.
FULL_PRECISION = ("head.", "words.")

Cache = list[Tensor]


@dataclass
class Batch(Generic[Result]):
    """Searches under way. `steps` has the next step of each that has not ended, by its row."""

    searches: Sequence[Search[Result]]
    steps: dict[int, Step]
    # Where each search's own tokens lie in the padded cache.
    columns: list[list[int]]
    past: Cache = field(default_factory=list)
    results: dict[int, Result] = field(default_factory=dict)

    def part(self, rows: Sequence[int]) -> "Batch[Result]":
        return Batch(
            [self.searches[row] for row in rows],
            {new: self.steps[row] for new, row in enumerate(rows)},
            [self.columns[row] for row in rows],
            [kept[:, list(rows)] for kept in self.past],
        )


class TorchWriter:
    """In half precision on a GPU, unless `half` says otherwise."""

    def __init__(self, spec: ModelSpec, device: str, half: bool | None = None) -> None:
        folder = fetch(spec)
        self._config = read_config(folder)
        body = torch.half if (device != "cpu" if half is None else half) else torch.float
        self._weights = {
            name: torch.tensor(v).to(
                device, torch.float if name.startswith(FULL_PRECISION) else body
            )
            for name, v in with_vocabulary(merged_weights(folder, spec.adapter)).items()
        }
        self._device = device
        self._busy = threading.Lock()
        self.batch_size = BATCH

    def run(self, searches: Sequence[Search[Result]]) -> list[Result]:
        results: list[Result] = []
        with self._busy, torch.inference_mode():
            while taken := searches[len(results) : len(results) + self.batch_size]:
                steps = {row: next(search) for row, search in enumerate(taken)}
                results += self._finish(Batch(taken, steps, [[] for _ in taken]))
        return results

    def _finish(self, batch: Batch[Result]) -> list[Result]:
        batch.past = [kept.to(self._device) for kept in batch.past]
        while batch.steps:
            if not self._advance(batch):
                self._finish_in_halves(batch)
        batch.past = []
        return [batch.results[row] for row in range(len(batch.searches))]

    def _advance(self, batch: Batch[Result]) -> bool:
        """False, with nothing changed, if the device has too little memory for this many."""
        cached = batch.past[0].shape[3] if batch.past else 0
        inputs, sees, columns = padded(batch.steps, batch.columns, cached)
        try:
            words, pointer, batch.past = self._forward(inputs, sees, batch.past)
        except torch.OutOfMemoryError:
            if len(batch.searches) == 1:
                raise
            return False
        batch.columns = columns
        for row, step in list(batch.steps.items()):
            own = row, slice(len(step.tokens))
            try:
                batch.steps[row] = batch.searches[row].send((words[own], pointer[own]))
            except StopIteration as end:
                batch.results[row] = end.value
                del batch.steps[row]
        return True

    def _finish_in_halves(self, batch: Batch[Result]) -> None:
        """A search cannot begin again, so one half's cache waits in main memory."""
        size, rows = (len(batch.searches) + 1) // 2, list(batch.steps)
        logger.warning("The GPU is out of memory; going on with batches of %s", size)
        self.batch_size = min(self.batch_size, size)
        batch.past = [kept.cpu() for kept in batch.past]
        for half in filter(None, (rows[:size], rows[size:])):
            batch.results.update(zip(half, self._finish(batch.part(half)), strict=True))
        batch.steps = {}

    def _forward(
        self, inputs: np.ndarray, sees: np.ndarray, past: Cache
    ) -> tuple[np.ndarray, np.ndarray, Cache]:
        ids, mask = (
            torch.tensor(inputs, device=self._device),
            torch.tensor(sees, device=self._device),
        )
        tables = (
            f"embeddings.{name}_embeddings.weight" for name in ("word", "token_type", "position")
        )
        x = sum(self._weights[table][rows] for table, rows in zip(tables, ids, strict=True))
        x, present = self._norm(x, "embeddings"), []
        for number in range(self._config["num_hidden_layers"]):
            x, kept = self._layer(f"encoder.layer.{number}", x, mask, past[number : number + 1])
            present.append(kept)
        x = x.float()
        hidden = self._norm(functional.gelu(self._linear(x, "head.transform")), "head")
        words, pointer = self._linear(hidden, "words"), self._linear(x, "head.pointer")
        return words.cpu().numpy(), pointer.cpu().numpy(), present

    def _layer(self, name: str, x: Tensor, mask: Tensor, past: Cache) -> tuple[Tensor, Tensor]:
        heads = self._config["num_attention_heads"], -1
        query, *new = (
            self._linear(x, f"{name}.attention.self.{part}").unflatten(2, heads).transpose(1, 2)
            for part in ("query", "key", "value")
        )
        kept = torch.cat([*past, torch.stack(new)], 3)
        seen = functional.scaled_dot_product_attention(query, kept[0], kept[1], mask[:, None])
        seen = self._linear(seen.transpose(1, 2).flatten(2), f"{name}.attention.output.dense")
        x = self._norm(x + seen, f"{name}.attention.output")
        wide = functional.gelu(self._linear(x, f"{name}.intermediate.dense"))
        return self._norm(x + self._linear(wide, f"{name}.output.dense"), f"{name}.output"), kept

    def _linear(self, x: Tensor, name: str) -> Tensor:
        return functional.linear(x, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        weight, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, weight.shape, weight, bias, self._config["layer_norm_eps"])


load_torch_writer = cache(TorchWriter)
