"""Haystack's extractive pipeline, on Wenqu's passages, terms and weights."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from haystack import Document, Pipeline
from haystack.components.joiners import DocumentJoiner
from haystack.components.retrievers import InMemoryBM25Retriever, InMemoryEmbeddingRetriever
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack_integrations.components.embedders import sentence_transformers as embedders
from haystack_integrations.components.readers.transformers import TransformersExtractiveReader

from benchmarks.speed.passages import parsed_documents, titled_texts
from benchmarks.speed.peers import models
from benchmarks.speed.questions import PACK
from benchmarks.speed.settings import Setting
from wenqu.search.encoder import Encoder
from wenqu.search.index import MAX_VECTOR_TOKENS
from wenqu.text.normalise import fold
from wenqu.text.terms import terms


class Store(InMemoryDocumentStore):
    """The vectors are at unit length, so its default dot product is their cosine."""

    def _tokenize_bm25(self, text: str) -> list[str]:
        return terms(text.replace(models.BREAK, "\n"), PACK)


def embedder(kind: Any, folder: Path, dtype: str) -> Any:
    made = kind(
        model=models.exported("encoder", folder),
        progress_bar=False,
        normalize_embeddings=True,
        model_kwargs={"dtype": dtype},
        tokenizer_kwargs={"model_max_length": MAX_VECTOR_TOKENS},
    )
    made.warm_up()
    return made


@cache
def store_of(domain: str, data: Path, folder: Path) -> Store:
    """To save minutes of setting up, its vectors come from the same encoder in int8."""
    pairs = list(dict.fromkeys(titled_texts(parsed_documents(data, domain))))
    encoder, digest = Encoder(PACK), hashlib.sha1(repr(pairs).encode()).hexdigest()[:12]
    path = folder / f"vectors-{encoder.version}-{digest}.npy"
    if not path.exists():
        np.save(path, encoder.encode_all(["\n".join(pair).strip() for pair in pairs]))
    store, rows = Store(), zip(pairs, np.load(path).tolist(), strict=True)
    store.write_documents([Document(content=models.BREAK.join(p), embedding=v) for p, v in rows])
    return store


@cache
def warm_reader(folder: Path, dtype: str) -> TransformersExtractiveReader:
    path = models.exported("scorer", folder)
    kind = "float32" if dtype == "int8" else dtype
    reader = TransformersExtractiveReader(model=path, model_kwargs={"dtype": kind})
    reader.warm_up()
    states = models.in_int8 if dtype == "int8" else models.in_torch(reader.model)
    reader.model = models.Reading(states, reader.tokenizer)
    return reader


def retrieval(setting: Setting, store: Store, folder: Path, limit: int) -> tuple[Pipeline, str]:
    """A pipeline that ends in `limit` documents (0 for all), and the name of its last step."""
    pipeline = Pipeline()
    if setting.search == "terms":
        pipeline.add_component("terms", InMemoryBM25Retriever(store, top_k=limit or 10))
        return pipeline, "terms"
    kind = embedders.SentenceTransformersTextEmbedder
    pipeline.add_component("terms", InMemoryBM25Retriever(store))
    pipeline.add_component("embed", embedder(kind, folder, setting.dtype))
    pipeline.add_component("vectors", InMemoryEmbeddingRetriever(store))
    pipeline.add_component("join", DocumentJoiner(setting.join, top_k=limit or None))
    pipeline.connect("embed.embedding", "vectors.query_embedding")
    pipeline.connect("vectors", "join")
    pipeline.connect("terms", "join")
    return pipeline, "join"


def inputs_of(pipeline: Pipeline, question: str) -> dict[str, dict[str, str]]:
    query = fold(question, PACK)
    names = {"embed": "text", "terms": "query", "read": "query"}
    return {step: {name: query} for step, name in names.items() if step in pipeline.graph}


@cache
def asker(setting: Setting, store: Store, folder: Path) -> Callable[[str], str]:
    """From a question to its best span, however unlikely: declining could only lose it marks."""
    pipeline, last = retrieval(setting, store, folder, setting.candidates)
    # A component belongs to one pipeline, but several can share a model.
    warm = warm_reader(folder, setting.dtype)
    reader = TransformersExtractiveReader(max_batch_size=setting.batch)
    reader.model, reader.tokenizer, reader.device = warm.model, warm.tokenizer, warm.device
    pipeline.add_component("read", reader)
    pipeline.connect(f"{last}.documents", "read.documents")

    def ask(question: str) -> str:
        answers = pipeline.run(inputs_of(pipeline, question))["read"]["answers"]
        return next((answer.data for answer in answers if answer.data), "")

    return ask
