"""BERT as an int8 ONNX graph of ONNX Runtime's fused operators.

Writing the graph from the weights, instead of tracing torch, spares users a torch install and
takes seconds. The operators are specified in ONNX Runtime's docs/ContribOperators.md.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import ModelProto

from wenqu.runtime.backbone import POSITIONS, RANGES, Weights, layer_count, quantise
from wenqu.runtime.nodes import FUSED, WEIGHT_RANGE, Graph, Shape

# The share of a layer's inputs whose range counts as ordinary.
ORDINARY = 0.9


class BertGraph(Graph):
    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        super().__init__()
        self.weights = weights
        self.layers = layer_count(weights)
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]

    def embed(self, tokens: str, types: str, positions: str) -> str:
        words = self.look_up(self.weights["embeddings.word_embeddings.weight"], tokens)
        rest = self.node(
            "Add",
            self.gather(self.weights["embeddings.token_type_embeddings.weight"], types),
            self.gather(self.weights[POSITIONS], positions),
        )
        return self.add_and_norm(words, rest, "embeddings")

    def linear(self, x: str, *names: str) -> str:
        """Several layers that read the same input run as one product."""
        weight = np.concatenate([self.weights[f"{name}.weight"] for name in names])
        bias = np.concatenate([self.weights[f"{name}.bias"] for name in names])
        if (ranges := self.weights.get(names[0] + RANGES)) is not None:
            excess = _excess(ranges)
            x, weight = self.node("Mul", x, self.constant(1 / excess)), weight * excess
        rows, scales = quantise(weight, WEIGHT_RANGE)
        constants = self.constant(rows.T), self.constant(scales), "", self.constant(bias)
        return self.node("DynamicQuantizeMatMul", x, *constants, domain=FUSED)

    def add_and_norm(self, x: str, skip: str, name: str) -> str:
        norm = [self.constant(self.weights[f"{name}.LayerNorm.{p}"]) for p in ("weight", "bias")]
        # On a CPU, the fused SkipLayerNormalization is six times slower than these two.
        return self.node(
            "LayerNormalization", self.node("Add", x, skip), *norm, epsilon=self.epsilon
        )

    def attend(self, layer: int, query: str, key: str, value: str) -> str:
        return self.node(
            "MultiHeadAttention", query, key, value, domain=FUSED, num_heads=self.heads
        )

    def layer(self, number: int, x: str) -> str:
        name = f"encoder.layer.{number}"
        joined = self.linear(x, *(f"{name}.attention.self.{p}" for p in ("query", "key", "value")))
        seen = self.attend(number, *self.nodes("Split", [joined], 3, axis=-1))
        seen = self.linear(seen, f"{name}.attention.output.dense")
        x = self.add_and_norm(seen, x, f"{name}.attention.output")
        wide = self.node("Gelu", self.linear(x, f"{name}.intermediate.dense"), domain=FUSED)
        return self.add_and_norm(self.linear(wide, f"{name}.output.dense"), x, f"{name}.output")

    def encode(self) -> str:
        """The last layer's states for the inputs `tokens`, `types` and `positions`."""
        x = self.embed("tokens", "types", "positions")
        for number in range(self.layers):
            x = self.layer(number, x)
        return x

    def finish(self, shapes: Mapping[str, Shape], outputs: Sequence[str]) -> ModelProto:
        """`shapes` are those of any inputs beyond the usual three."""
        return self.model(("tokens", "types", "positions"), shapes, outputs)


def _excess(ranges: np.ndarray) -> np.ndarray:
    """What each input is divided by, and its weights multiplied by (SmoothQuant).

    A few inputs are dozens of times as large as the rest, and would leave them few of the 8 bits.
    """
    return np.sqrt(np.maximum(ranges / np.quantile(ranges, ORDINARY), 1), dtype=np.float32)


def encoder_graph(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    graph = BertGraph(config, weights)
    return graph.finish({}, [graph.encode()])
