"""How near each model comes, at its real work, to the processor's rate for int8 products."""

import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from benchmarks.speed.inputs import rows_of
from benchmarks.speed.prompts import prompts_of, written
from benchmarks.speed.report import Row
from benchmarks.speed.run import Run
from benchmarks.speed.timing import each
from wenqu.answering.bot import load_bot
from wenqu.answering.in_memory import MemoryLibrary
from wenqu.packs import Pack, languages
from wenqu.parsing import parse_document
from wenqu.questions.writer import load_writer
from wenqu.riddles.solver import load_solver, riddle_languages
from wenqu.runtime.cache import MAPPED

# Rows, inner size and columns. The best of these is taken for the processor's rate.
SHAPES = (96, 768, 768), (192, 768, 768), (192, 3072, 768), (512, 1024, 1024)
TRIES = 30
RIDDLES = {"zh": "riddles/choice-zh.dev", "en": "riddles/choice-en-birdqa.dev"}

# For each graph, the tokens and the thread's seconds of each run.
Runs = dict[Path, list[tuple[int, float]]]


def shares(run: Run) -> Iterator[Row]:
    peak = max(map(_product_rate, SHAPES))
    yield _row("A bare int8 product", "", peak, peak)
    with _recorded() as runs:
        for language in languages():
            _work(run, language)
    for path, own in sorted(runs.items()):
        tokens, seconds = np.sum(own, axis=0)
        name = f"{path.parent.name.rpartition('-')[0]} ({path.stem})".replace(" (model)", "")
        yield _row(name, f"{tokens / len(own):.0f}", 2 * _weights(path) * tokens / seconds, peak)


def _work(run: Run, language: str) -> None:
    count = run.size.repeats
    rows = prompts_of(run.data, language, 4 * count)
    text = "\n\n".join(prompt.text for prompt, _ in rows)
    with tempfile.TemporaryDirectory() as folder:
        parsed = {"a.md": parse_document(text.encode(), "a.md", language)}
        library = MemoryLibrary(parsed, Path(folder), language)
        for _, question in rows[:count]:
            load_bot(language).answer(question, library)
    if "writer" in Pack(language).rules("models"):
        written(load_writer(Pack(language)), [prompt for prompt, _ in rows[: count + 1]])
    if language in riddle_languages():
        for row in rows_of(run.data, RIDDLES[language])[:count]:
            load_solver(language).choose(row["riddle"], row.get("hint", ""), row["choices"])


@contextmanager
def _recorded() -> Iterator[Runs]:
    runs: Runs = defaultdict(list)
    plain = onnxruntime.InferenceSession.run

    def recording(session: Any, outputs: Any, inputs: dict[str, np.ndarray]) -> Any:
        began = time.thread_time()
        found = plain(session, outputs, inputs)
        path = Path(session._model_path or "")
        if path.parent.name == MAPPED and "tokens" in inputs:
            own = runs[path.parents[1] / path.name]
            own.append((inputs["tokens"].size, time.thread_time() - began))
        return found

    with mock.patch.object(onnxruntime.InferenceSession, "run", recording):
        yield runs


def _weights(path: Path) -> int:
    """Those in int8 that tokens are multiplied by."""
    graph = onnx.load(path).graph
    used = {name for node in graph.node if "MatMul" in node.op_type for name in node.input}
    tensors = (t for t in graph.initializer if t.name in used and t.data_type == TensorProto.INT8)
    return sum(int(np.prod(tensor.dims)) for tensor in tensors)


def _product_rate(shape: tuple[int, int, int]) -> float:
    """Operations a second on one core, counting a multiplication and an addition as two."""
    rows, inner, columns = shape
    chance, declare = np.random.default_rng(0), helper.make_tensor_value_info
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "w"], ["y"])],
        "product",
        [declare("x", TensorProto.UINT8, None)],
        [declare("y", TensorProto.INT32, None)],
        [numpy_helper.from_array(chance.integers(-64, 64, (inner, columns), np.int8), "w")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    inputs = {"x": chance.integers(0, 255, (rows, inner), np.uint8)}
    best = min(one.seconds for one in each(lambda _: session.run(None, inputs), range(TRIES)))
    return 2 * rows * inner * columns / best


def _row(name: str, tokens: str, rate: float, peak: float) -> Row:
    cells = {
        "Model": name,
        "Tokens a run": tokens,
        "Billion operations a second": f"{rate / 1e9:.0f}",
    }
    return Row("The share of one core's int8 rate", cells | {"Share": f"{rate / peak:.0%}"})
