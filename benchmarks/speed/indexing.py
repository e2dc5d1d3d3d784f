"""Passages indexed per second, terms and vectors both, with the same encoder."""

import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.evaluation import DOMAINS, LANGUAGE
from benchmarks.speed.passages import parsed_documents, titled_texts
from benchmarks.speed.questions import PACK
from benchmarks.speed.report import Row, target
from benchmarks.speed.run import Run
from benchmarks.speed.timing import timed
from wenqu.answering.in_memory import MemoryLibrary
from wenqu.parsing.passage import ParsedDocument
from wenqu.search.encoder import Encoder
from wenqu.text.terms import terms

REACH = 4
COMPARED_VECTORS = 20


def compare(run: Run) -> Iterator[Row]:
    parsed, encoder = _sample(run), Encoder(PACK)
    texts = list(dict.fromkeys("\n".join(pair).strip() for pair in titled_texts(parsed)))
    encoder.encode_all(terms(run.warm_ups[0].text, PACK))
    with tempfile.TemporaryDirectory() as folder:
        ours = len(texts) / timed(MemoryLibrary, parsed, Path(folder), LANGUAGE).seconds
    yield _row("Wenqu, to the disk", ours, 1, 1)
    vectors = np.array(encoder.encode_all(texts[:COMPARED_VECTORS]))
    for dtype in dict.fromkeys(["float32", run.peer("models.fastest_dtype")]):
        theirs = run.peer("timed.indexing", texts, dtype, run.folder)
        rate = len(texts) / theirs.seconds
        cosine = (vectors * theirs.result[:COMPARED_VECTORS]).sum(axis=1).mean()
        yield _row(f"Haystack in {dtype}, to memory", rate, ours / rate, cosine)
        if dtype == "float32":
            yield target(
                "Indexing, in passages per second, against Haystack with the same encoder",
                f"{REACH}×",
                f"{ours / rate:.1f}×",
                ours / rate >= REACH,
                f"The two sides' vectors have a cosine of {cosine:.3f}; {len(texts)} passages.",
            )


def _sample(run: Run) -> dict[str, ParsedDocument]:
    parsed = {name: own for d in DOMAINS for name, own in parsed_documents(run.data, d).items()}
    places = [(name, n) for name, own in parsed.items() for n in range(len(own.passages))]
    chosen = set(random.Random(0).sample(places, run.size.passages))
    return {
        name: replace(own, passages=kept)
        for name, own in parsed.items()
        if (kept := [p for n, p in enumerate(own.passages) if (name, n) in chosen])
    }


def _row(name: str, rate: float, ratio: float, cosine: float) -> Row:
    cells = {"System": name, "Passages a second": f"{rate:.1f}", "Time": f"{ratio:.1f}×"}
    return Row("Indexing", cells | {"Cosine with Wenqu's vectors": f"{cosine:.3f}"})
