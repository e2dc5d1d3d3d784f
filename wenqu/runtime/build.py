"""Writes one ready model into a folder. `cache` runs this, with the ModelSpec on stdin."""

import pickle
import shutil
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from onnx import ModelProto
from safetensors import SafetensorError
from safetensors.numpy import save_file

from wenqu.runtime.backbone import (
    HEAD,
    TOKENIZER,
    ModelSpec,
    Weights,
    fetch,
    fetch_tokenizer,
    merged_weights,
    read_config,
)
from wenqu.runtime.graph import encoder_graph
from wenqu.runtime.riddler_graph import riddler_graph
from wenqu.runtime.t5_graph import position_biases, t5_decoder, t5_encoder
from wenqu.runtime.t5_layout import ENCODER_FILE
from wenqu.runtime.vocabulary import keep_pieces
from wenqu.runtime.writer_graph import writer_graph

Drawing = Callable[[Mapping[str, Any], Weights], ModelProto]


def build(spec: ModelSpec, folder: Path) -> None:
    source = fetch(spec)
    config = read_config(source)
    print("Merging and quantising", file=sys.stderr)
    weights = merged_weights(source, spec.adapter)
    shutil.copyfile(fetch_tokenizer(spec) / TOKENIZER, folder / TOKENIZER)
    if spec.pieces:
        keep_pieces(spec.pieces, folder / TOKENIZER, weights)
    if config["model_type"] == "t5":
        graphs: dict[str, Drawing] = {ENCODER_FILE: t5_encoder, "model.onnx": t5_decoder}
        heads = position_biases(config, weights)
    else:
        graphs = {"model.onnx": _bert_graph(weights)}
        heads = {k.removeprefix(HEAD): v for k, v in weights.items() if k.startswith(HEAD)}
    for name, graph in graphs.items():
        (folder / name).write_bytes(graph(config, weights).SerializeToString())
    save_file(heads, folder / "heads.safetensors")


def _bert_graph(weights: Weights) -> Drawing:
    if "head.choice.weight" in weights:
        return riddler_graph
    return writer_graph if "head.pointer.weight" in weights else encoder_graph


if __name__ == "__main__":
    try:
        build(pickle.load(sys.stdin.buffer), Path(sys.argv[1]))
    except (OSError, ValueError, SafetensorError) as error:
        print(" ".join(str(error).split()))
        sys.exit(1)
