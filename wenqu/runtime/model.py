"""Running a prepared model on the CPU."""

import hashlib
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from wenqu.runtime import NO_ARENA
from wenqu.runtime.backbone import ModelSpec, load_tokenizer
from wenqu.runtime.cache import MAPPED, prepared
from wenqu.runtime.mapping import session_of

In = TypeVar("In")
Out = TypeVar("Out")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
POOL_NAME = "wenqu-model"
_pool = ThreadPoolExecutor(CORES, thread_name_prefix=POOL_NAME)
_models: dict[ModelSpec, "Model"] = {}
_tokenizers: dict[bytes, Tokenizer] = {}
_loading = threading.Lock()


class Model:
    """Runs one sequence at a time on one thread, and several side by side.

    Nothing is padded, no thread spins, and since activations are quantised per call, a
    sequence's result never depends on its neighbours in a batch.
    """

    def __init__(self, folder: Path) -> None:
        self.session = open_session(folder / "model.onnx")
        self.tokenizer = _shared_tokenizer(folder)
        self.heads = load_file(folder / "heads.safetensors")

    def states(self, tokens: Sequence[int], types: Sequence[int] | None = None) -> np.ndarray:
        """The last layer's vector for each token."""
        ids = np.array([tokens], dtype=np.int64)
        inputs = {
            "tokens": ids,
            "types": np.zeros_like(ids) if types is None else np.array([types], dtype=np.int64),
            "positions": np.arange(len(tokens), dtype=np.int64)[None],
        }
        states: np.ndarray = self.session.run(None, inputs)[0][0]
        return states

    def head(self, name: str, states: np.ndarray) -> np.ndarray:
        # einsum, because `@` would wake BLAS's threads, which then spin against the model's.
        scores = np.einsum("...h,oh->...o", states, self.heads[f"{name}.weight"])
        return np.asarray(scores + self.heads[f"{name}.bias"])


def load_model(spec: ModelSpec) -> Model:
    """One copy for the process, however many threads ask at once."""
    if spec not in _models:
        folder = prepared(spec)
        with _loading:
            if spec not in _models:
                _models[spec] = Model(folder)
    return _models[spec]


def _shared_tokenizer(folder: Path) -> Tokenizer:
    """Several models have the same one, and a multilingual one takes 80 MB."""
    digest = hashlib.sha256((folder / "tokenizer.json").read_bytes()).digest()
    if digest not in _tokenizers:
        _tokenizers[digest] = load_tokenizer(folder)
    return _tokenizers[digest]


def open_session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    if os.environ.get(NO_ARENA):
        options.enable_cpu_mem_arena = False
    else:
        _share_one_arena()
        options.add_session_config_entry("session.use_env_allocators", "1")
    if (mapped := path.parent / MAPPED / path.name).exists():
        path = mapped
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # lengths vary, so a remembered layout only holds memory
    return session_of(path, options)


@cache
def _share_one_arena() -> None:
    """Or each model would keep the working memory of its longest inputs to itself."""
    kind, memory = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    onnxruntime.create_and_register_allocator(
        onnxruntime.OrtMemoryInfo("Cpu", kind, 0, memory), onnxruntime.OrtArenaCfg({})
    )


def on_all_cores(work: Callable[[In], Out], inputs: Iterable[In]) -> list[Out]:
    """Work that is already spread over the cores does its own parts in turn."""
    if threading.current_thread().name.startswith(POOL_NAME):
        return list(map(work, inputs))
    return list(_pool.map(work, inputs))
