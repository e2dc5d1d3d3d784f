"""The riddler's graph: BERT with an attention mask, and its masked-word head on some tokens."""

from collections.abc import Mapping
from typing import Any

from onnx import ModelProto, TensorProto

from wenqu.runtime.backbone import Weights
from wenqu.runtime.graph import BertGraph
from wenqu.runtime.nodes import FUSED
from wenqu.runtime.writer_graph import with_vocabulary

TRANSFORM = "cls.predictions.transform"


class MaskedGraph(BertGraph):
    def attend(self, layer: int, query: str, key: str, value: str) -> str:
        inputs = query, key, value, "", "", "mask"
        return self.node("MultiHeadAttention", *inputs, domain=FUSED, num_heads=self.heads)


def riddler_graph(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    """Gives every token's state, and word logits for the tokens whose numbers are in `read`."""
    graph = MaskedGraph(config, with_vocabulary(weights))
    states = graph.encode()
    read = graph.node("Gather", states, graph.node("Cast", "read", to=TensorProto.INT64), axis=1)
    hidden = graph.node("Gelu", graph.linear(read, f"{TRANSFORM}.dense"), domain=FUSED)
    norm = [graph.constant(weights[f"{TRANSFORM}.LayerNorm.{part}"]) for part in ("weight", "bias")]
    hidden = graph.node("LayerNormalization", hidden, *norm, epsilon=graph.epsilon)
    return graph.finish({"mask": None, "read": None}, [states, graph.linear(hidden, "words")])
