"""T5 (version 1.1, as Flan-T5 is) as two int8 ONNX graphs: its encoder, and a decoder step."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import ModelProto

from wenqu.runtime.backbone import Weights, quantise
from wenqu.runtime.nodes import FUSED, WEIGHT_RANGE, Graph, Shape
from wenqu.runtime.t5_layout import POSITION_BIAS, buckets

# The tokens, flat; which of them stands in each place of each row; and the place of each.
INDICES = "tokens", "spread", "real"


class T5Graph(Graph):
    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        super().__init__()
        self.config, self.weights = config, weights

    def embed(self) -> str:
        return self.look_up(self.weights["shared.weight"], "tokens")

    def norm(self, x: str, name: str) -> str:
        weight, epsilon = self.weights[f"{name}.weight"], self.config["layer_norm_epsilon"]
        return self.node("SimplifiedLayerNormalization", x, self.constant(weight), epsilon=epsilon)

    def linear(self, x: str, *names: str) -> str:
        """Each token is quantised by itself: a few are thousands of times as large as the rest."""
        weight = np.concatenate([self.weights[f"{name}.weight"] for name in names])
        rows, scales = quantise(weight, WEIGHT_RANGE)
        largest = self.node("ReduceMax", self.node("Abs", x), axes=[-1])
        step, zero = (
            self.constant(np.array([1 / 127], np.float32)),
            self.constant(np.array([128], np.uint8)),
        )
        whole = self.node("QuantizeLinear", self.node("Div", x, largest), step, zero)
        inputs = whole, self.constant(rows.T), step, self.constant(scales), zero
        return self.node("Mul", self.node("MatMulIntegerToFloat", *inputs, domain=FUSED), largest)

    def attend(self, padded: Sequence[str], rest: Sequence[str], outputs: int = 1) -> list[str]:
        """Only here are the tokens of several sequences spread into padded rows."""
        inputs = [*(self.node("Gather", x, "spread") for x in padded), *rest]
        heads = self.config["num_heads"]
        seen, *present = self.nodes(
            "MultiHeadAttention", inputs, outputs, domain=FUSED, num_heads=heads, scale=1.0
        )
        return [self.node("Gather", self.node("Flatten", seen, axis=2), "real"), *present]

    def attend_to_self(self, x: str, name: str, past: Sequence[str] = ()) -> list[str]:
        """With `past`, the grown keys and values follow the result."""
        normed, name = self.norm(x, f"{name}.layer_norm"), f"{name}.SelfAttention"
        joined = self.linear(normed, *(f"{name}.{part}" for part in "qkv"))
        parts = self.nodes("Split", [joined], 3, axis=-1)
        seen, *present = self.attend(parts, ["", "", "bias", *past], 1 + len(past))
        return [self.node("Add", x, self.linear(seen, f"{name}.o")), *present]

    def attend_to_source(self, x: str, name: str, read: Sequence[str]) -> str:
        query = self.linear(self.norm(x, f"{name}.layer_norm"), f"{name}.EncDecAttention.q")
        (seen,) = self.attend([query], [*read, "", "", "source_bias"])
        return self.node("Add", x, self.linear(seen, f"{name}.EncDecAttention.o"))

    def feed(self, x: str, name: str) -> str:
        normed, name = self.norm(x, f"{name}.layer_norm"), f"{name}.DenseReluDense"
        joined = self.linear(normed, f"{name}.wi_0", f"{name}.wi_1")
        gate, wide = self.nodes("Split", [joined], 2, axis=-1)
        wide = self.node("Mul", self.node("FastGelu", gate, domain=FUSED), wide)
        return self.node("Add", x, self.linear(wide, f"{name}.wo"))


def t5_encoder(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    """Gives the keys and values that every decoder layer attends to, side by side."""
    graph = T5Graph(config, weights)
    x = graph.embed()
    for number in range(config["num_layers"]):
        (x,) = graph.attend_to_self(x, f"encoder.block.{number}.layer.0")
        x = graph.feed(x, f"encoder.block.{number}.layer.1")
    layers = range(config["num_decoder_layers"])
    names = [f"decoder.block.{n}.layer.1.EncDecAttention.{part}" for n in layers for part in "kv"]
    read = graph.linear(graph.norm(x, "encoder.final_layer_norm"), *names)
    return graph.model(INDICES, {"bias": None}, [read])


def t5_decoder(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    """Gives log-probabilities, and then the grown cache."""
    words = weights["lm_head.weight"]
    # What all words share changes no probability, and would only use up their few bits.
    graph = T5Graph(config, weights | {"lm_head.weight": words - words.mean(axis=0)})
    x, grown = graph.embed(), []
    shapes: dict[str, Shape] = {"bias": None, "source_bias": None}
    for number in range(config["num_decoder_layers"]):
        block = f"decoder.block.{number}.layer"
        past, read = ([f"{kind}{number}.{part}" for part in "kv"] for kind in ("past", "read"))
        x, *present = graph.attend_to_self(x, f"{block}.0", past)
        x = graph.feed(graph.attend_to_source(x, f"{block}.1", read), f"{block}.2")
        grown += present
        for names, length in ((past, "cached"), (read, "source")):
            shapes |= dict.fromkeys(names, ("rows", config["num_heads"], length, config["d_kv"]))
    logits = graph.linear(graph.norm(x, "decoder.final_layer_norm"), "lm_head")
    return graph.model(INDICES, shapes, [graph.node("LogSoftmax", logits), *grown])


def position_biases(config: Mapping[str, Any], weights: Weights) -> Weights:
    """For each stack and head, from the farthest key behind its query to the farthest ahead."""
    farthest = config["relative_attention_max_distance"]
    distances = np.arange(-farthest, farthest + 1)
    return {
        stack: weights[POSITION_BIAS.format(stack)][buckets(distances, config, stack)].T.copy()
        for stack in ("encoder", "decoder")
    }
