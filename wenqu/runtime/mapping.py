"""Saves a folder's graphs so that every process maps one copy of their weights from the disk.

`cache` runs this. ONNX Runtime packs each matrix for the processor as it opens a graph, and takes
the saved packing in its place if the two are the same. So on another processor the saved graphs
give the same results, and only save no memory.
"""

import sys
from pathlib import Path

import onnxruntime

SAVING = {
    "session.save_external_prepacked_constant_initializers": "1",
    # Each tensor takes whole pages and a mapping of its own, which a small one is not worth.
    "session.optimized_model_external_initializers_min_size_in_bytes": str(2**16),
}


def session_of(graph: Path, options: onnxruntime.SessionOptions) -> onnxruntime.InferenceSession:
    # On the CPU, SkipLayerNormalization takes six times as long as the two nodes it replaces.
    slower = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(
        graph, options, providers=["CPUExecutionProvider"], disabled_optimizers=slower
    )


def save_mapped(graph: Path, target: Path) -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The highest level whose result suits any processor.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(target / graph.name)
    weights = {"session.optimized_model_external_initializers_file_name": f"{graph.stem}.weights"}
    for key, value in (SAVING | weights).items():
        options.add_session_config_entry(key, value)
    session_of(graph, options)


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    for graph in source.glob("*.onnx"):
        save_mapped(graph, target)
