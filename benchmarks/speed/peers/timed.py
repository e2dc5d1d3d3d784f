"""The peers at work, under the clock."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
from haystack import Document
from haystack_integrations.components.embedders.sentence_transformers import (
    SentenceTransformersDocumentEmbedder,
)
from transformers import BertForQuestionAnswering

from benchmarks.speed.peers import pipelines
from benchmarks.speed.peers.models import exported
from benchmarks.speed.questions import Question
from benchmarks.speed.settings import Setting
from benchmarks.speed.timing import Timed, at_once, each, timed
from wenqu.runtime.model import CORES

PASSAGES, TOKENS = 10, 160
_warmed: set[Setting] = set()


def answers(
    setting: Setting, questions: Sequence[Question], warm_up: Question, data: Path, folder: Path
) -> list[Timed]:
    return each(_warm_asker(setting, questions, warm_up, data, folder), questions)


def crowd(
    setting: Setting, questions: Sequence[Question], warm_up: Question, data: Path, folder: Path
) -> Timed:
    return _queued(_warm_asker(setting, questions, warm_up, data, folder), questions)


def readings(count: int, folder: Path) -> list[Timed]:
    return each(_warm_reading(folder), range(count))


def crowd_of_readings(count: int, folder: Path) -> Timed:
    return _queued(_warm_reading(folder), range(count))


def indexing(texts: Sequence[str], dtype: str, folder: Path) -> Timed:
    """Gives the vectors."""
    embedder = pipelines.embedder(SentenceTransformersDocumentEmbedder, folder, dtype)

    def index(given: Sequence[str]) -> list[list[float]]:
        documents = embedder.run([Document(content=text) for text in given])["documents"]
        pipelines.Store().write_documents(documents)
        return [document.embedding for document in documents]

    index(["预热"])
    return timed(index, texts)


def _queued(work: Callable[[Any], Any], inputs: Sequence[Any]) -> Timed:
    """Askers wait for a worker on each core: a thread for each asker would only crowd the cores."""
    torch.set_num_threads(1)
    return at_once(work, inputs, CORES)


def _warm_asker(
    setting: Setting, questions: Sequence[Question], warm_up: Question, data: Path, folder: Path
) -> Callable[[Question], str]:
    domains = {question.domain for question in [warm_up, *questions]}
    askers = {
        domain: pipelines.asker(setting, pipelines.store_of(domain, data, folder), folder)
        for domain in domains
    }
    if setting not in _warmed:
        askers[warm_up.domain](warm_up.text)
        _warmed.add(setting)
    return lambda question: askers[question.domain](question.text)


@cache
def _warm_reading(folder: Path) -> Callable[[int], None]:
    """One batch through BERT-base, with no search, tokenising or choice of a span."""
    model = BertForQuestionAnswering.from_pretrained(exported("scorer", folder)).eval()

    @torch.inference_mode()
    def read(_: int) -> None:
        model(torch.randint(model.config.vocab_size, (PASSAGES, TOKENS)))

    read(0)
    return read
