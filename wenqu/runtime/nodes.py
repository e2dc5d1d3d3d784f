"""Writing an ONNX graph a node at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from wenqu.runtime.backbone import quantise

FUSED = "com.microsoft"
# Without VNNI, x86 sums pairs of uint8 x int8 products in 16 bits, which wider weights overflow.
WEIGHT_RANGE = 64

Shape = Sequence[int | str] | None


class Graph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self) -> None:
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

    def gather(self, table: np.ndarray, indices: str) -> str:
        return self.node("Gather", self.constant(table), indices)

    def look_up(self, table: np.ndarray, indices: str) -> str:
        """The table is kept in int8."""
        rows, scales = quantise(table, 127)
        found = self.node("Cast", self.gather(rows, indices), to=TensorProto.FLOAT)
        return self.node("Mul", found, self.gather(scales[:, None], indices))

    def model(
        self, indices: Sequence[str], shapes: Mapping[str, Shape], outputs: Sequence[str]
    ) -> ModelProto:
        """`indices` are the inputs that are whole numbers, and `shapes` those of the others."""
        declare = helper.make_tensor_value_info
        inputs = [declare(name, TensorProto.INT64, None) for name in indices]
        inputs += [declare(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()]
        results = [declare(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "model", inputs, results, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9)
