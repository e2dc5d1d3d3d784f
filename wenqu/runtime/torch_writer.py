"""The writer in torch, for a GPU: many searches advance together, a padded row each."""

import threading
from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from wenqu.runtime.backbone import ModelSpec, fetch, merged_weights, read_config
from wenqu.runtime.decoding import Result, Search, Step
from wenqu.runtime.writer_graph import with_vocabulary

# Searches that run together. Each keeps up to 40 MB of keys and values.
BATCH = 64

Cache = list[Tensor]


class TorchWriter:
    def __init__(self, spec: ModelSpec, device: str) -> None:
        folder = fetch(spec)
        self._config = read_config(folder)
        weights = with_vocabulary(merged_weights(folder, spec.adapter))
        self._weights = {name: torch.tensor(v, device=device) for name, v in weights.items()}
        self._device = device
        self._busy = threading.Lock()

    def run(self, searches: Sequence[Search[Result]]) -> list[Result]:
        with self._busy, torch.inference_mode():
            batches = (searches[i : i + BATCH] for i in range(0, len(searches), BATCH))
            return [result for batch in batches for result in self._run(batch)]

    def _run(self, searches: Sequence[Search[Result]]) -> list[Result]:
        steps = {number: next(search) for number, search in enumerate(searches)}
        # Where each search's own tokens lie in the padded cache.
        columns: list[list[int]] = [[] for _ in searches]
        results: dict[int, Result] = {}
        past: Cache = []
        while steps:
            inputs, sees = _padded(steps, columns, past[0].shape[3] if past else 0)
            words, pointer, past = self._forward(inputs, sees, past)
            for number, step in list(steps.items()):
                own = number, slice(len(step.tokens))
                try:
                    steps[number] = searches[number].send((words[own], pointer[own]))
                except StopIteration as end:
                    results[number] = end.value
                    del steps[number]
        return [results[number] for number in range(len(searches))]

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


def _padded(
    steps: dict[int, Step], columns: list[list[int]], cached: int
) -> tuple[np.ndarray, np.ndarray]:
    """Notes the new tokens' places in `columns`. Padding sees the first token, to stay finite."""
    width = max(len(step.tokens) for step in steps.values())
    inputs = np.zeros((3, len(columns), width), np.int64)
    sees = np.zeros((len(columns), width, cached + width), bool)
    sees[:, :, 0] = True
    for number, step in steps.items():
        count = len(step.tokens)
        columns[number] += range(cached, cached + count)
        inputs[:, number, :count] = step.tokens, step.types, step.positions
        sees[number][:count, columns[number]] = step.sees
    return inputs, sees
