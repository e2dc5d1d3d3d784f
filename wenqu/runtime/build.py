"""Writes one ready model into a folder. `cache` runs this, with the ModelSpec on stdin."""

import pickle
import shutil
import sys
from pathlib import Path

from safetensors import SafetensorError
from safetensors.numpy import save_file

from wenqu.runtime.backbone import HEAD, ModelSpec, fetch, merged_weights, read_config
from wenqu.runtime.graph import encoder_graph
from wenqu.runtime.riddler_graph import riddler_graph
from wenqu.runtime.vocabulary import keep_pieces
from wenqu.runtime.writer_graph import writer_graph


def build(spec: ModelSpec, folder: Path) -> None:
    source = fetch(spec)
    config = read_config(source)
    print("Merging and quantising", file=sys.stderr)
    weights = merged_weights(source, spec.adapter)
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    if spec.pieces:
        keep_pieces(spec.pieces, folder / "tokenizer.json", weights)
    graph = writer_graph if "head.pointer.weight" in weights else encoder_graph
    graph = riddler_graph if "head.choice.weight" in weights else graph
    (folder / "model.onnx").write_bytes(graph(config, weights).SerializeToString())
    heads = {k.removeprefix(HEAD): v for k, v in weights.items() if k.startswith(HEAD)}
    save_file(heads, folder / "heads.safetensors")


if __name__ == "__main__":
    try:
        build(pickle.load(sys.stdin.buffer), Path(sys.argv[1]))
    except (OSError, ValueError, SafetensorError) as error:
        print(" ".join(str(error).split()))
        sys.exit(1)
