"""BERT as an int8 ONNX graph of ONNX Runtime's fused operators.

Writing the graph from the weights, instead of tracing torch, spares users a torch install and
takes seconds. The operators are specified in ONNX Runtime's docs/ContribOperators.md.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from wenqu.runtime.backbone import POSITIONS, Weights, layer_count, quantise

FUSED = "com.microsoft"
# Without VNNI, x86 sums pairs of uint8 x int8 products in 16 bits, which wider weights overflow.
WEIGHT_RANGE = 64

Shape = Sequence[int | str] | None


class BertGraph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        self.weights = weights
        self.layers = layer_count(weights)
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def constant(self, value: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name

    def nodes(self, kind: str, inputs: Sequence[str], count: int, **attributes: Any) -> list[str]:
        outputs = [f"{kind}{len(self._nodes)}.{i}" for i in range(count)]
        self._nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def node(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.nodes(kind, inputs, 1, **attributes)[0]

    def embed(self, tokens: str, types: str, positions: str) -> str:
        rows, scales = quantise(self.weights["embeddings.word_embeddings.weight"], 127)
        words = self.node(
            "Mul",
            self.node("Cast", self._gather(rows, tokens), to=TensorProto.FLOAT),
            self._gather(scales[:, None], tokens),
        )
        rest = self.node(
            "Add",
            self._gather(self.weights["embeddings.token_type_embeddings.weight"], types),
            self._gather(self.weights[POSITIONS], positions),
        )
        return self.add_and_norm(words, rest, "embeddings")

    def linear(self, x: str, *names: str) -> str:
        """Several layers that read the same input run as one product."""
        weight = np.concatenate([self.weights[f"{name}.weight"] for name in names])
        bias = np.concatenate([self.weights[f"{name}.bias"] for name in names])
        rows, scales = quantise(weight, WEIGHT_RANGE)
        constants = self.constant(rows.T), self.constant(scales), "", self.constant(bias)
        return self.node("DynamicQuantizeMatMul", x, *constants, domain=FUSED)

    def add_and_norm(self, x: str, skip: str, name: str) -> str:
        norm = [self.constant(self.weights[f"{name}.LayerNorm.{p}"]) for p in ("weight", "bias")]
        return self.node(
            "SkipLayerNormalization", x, skip, *norm, domain=FUSED, epsilon=self.epsilon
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
        declare = helper.make_tensor_value_info
        inputs = [
            declare(name, TensorProto.INT64, None) for name in ("tokens", "types", "positions")
        ]
        inputs += [declare(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()]
        graph = helper.make_graph(
            self._nodes,
            "bert",
            inputs,
            [declare(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)

    def _gather(self, table: np.ndarray, indices: str) -> str:
        return self.node("Gather", self.constant(table), indices)


def encoder_graph(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    graph = BertGraph(config, weights)
    return graph.finish({}, [graph.encode()])
