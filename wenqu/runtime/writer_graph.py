"""The writer's graph: BERT with an attention mask, a key-value cache and its two heads."""

from collections.abc import Mapping
from typing import Any

from onnx import ModelProto

from wenqu.runtime.backbone import Weights
from wenqu.runtime.graph import FUSED, BertGraph
from wenqu.runtime.logits import NEVER, POINTER_SIZE, writable

__all__ = ["NEVER", "POINTER_SIZE", "with_vocabulary", "writable", "writer_graph"]


class CachedGraph(BertGraph):
    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        super().__init__(config, weights)
        self.past: list[str] = []
        self.present: list[str] = []

    def attend(self, layer: int, query: str, key: str, value: str) -> str:
        past = [f"past{layer}.keys", f"past{layer}.values"]
        inputs = [query, key, value, "", "", "mask", *past]
        seen, *present = self.nodes(
            "MultiHeadAttention", inputs, 3, domain=FUSED, num_heads=self.heads
        )
        self.past += past
        self.present += present
        return seen


def with_vocabulary(weights: Weights) -> Weights:
    """Adds `words`, the layer that scores the writable tokens with their own embeddings."""
    kept = writable(weights["head.words.bias"])
    return weights | {
        "words.weight": weights["embeddings.word_embeddings.weight"][kept],
        "words.bias": weights["head.words.bias"][kept],
    }


def writer_graph(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    """Gives word logits, pointer queries and keys side by side, and then the grown cache."""
    graph = CachedGraph(config, with_vocabulary(weights))
    states = graph.encode()
    hidden = graph.node("Gelu", graph.linear(states, "head.transform"), domain=FUSED)
    norm = [graph.constant(weights[f"head.LayerNorm.{part}"]) for part in ("weight", "bias")]
    hidden = graph.node("LayerNormalization", hidden, *norm, epsilon=graph.epsilon)
    outputs = [graph.linear(hidden, "words"), graph.linear(states, "head.pointer")]
    cached = 1, graph.heads, "cached", config["hidden_size"] // graph.heads
    inputs = {"mask": None, **dict.fromkeys(graph.past, cached)}
    return graph.finish(inputs, [*outputs, *graph.present])
