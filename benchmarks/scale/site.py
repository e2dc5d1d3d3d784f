"""What `benchmarks.scale` has a process of the site do."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
import psutil
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.management import call_command

from apps.chat.actions.ask import ask
from apps.chat.models import Exchange
from apps.documents.actions.delete import delete
from apps.documents.actions.ingest import ingest
from apps.documents.actions.upload import upload
from apps.documents.indexing import open_library, sync_index
from apps.documents.library import index_of
from apps.documents.models import Passage
from apps.domains.models import Domain
from apps.jobs.running import run_job
from benchmarks.evaluation import holds_answer
from benchmarks.scale.corpus import PACK, Corpus
from benchmarks.scale.fill import fill
from tests.servers.visitor import rules
from wenqu.answering.reply import Citation, Outcome
from wenqu.answering.scope import scope_of
from wenqu.search.encoder import Encoder
from wenqu.search.hybrid import POOL, HybridIndex

SLUG, ADDED = "scale", "added.md"
TOP = 12
ADDED_CLAUSES = 60


def prepare(data: Path, folder: Path, passages: int) -> dict[str, int]:
    settings.DATA_DIR.mkdir(parents=True, exist_ok=True)
    call_command("migrate", verbosity=0)
    domain, _ = Domain.objects.get_or_create(slug=SLUG, name=SLUG, language=PACK.language)
    if not _exact_file().exists():
        exact: dict[str, Any] = fill(domain, Corpus(data, folder).texts(passages))
        np.savez(_exact_file(), **exact)
    remove_document()
    counts = Passage.objects.citable(domain).count(), domain.documents.count()
    return dict(zip(("passages", "documents"), counts, strict=True))


def answer(gold: Mapping[str, Any]) -> dict[str, float]:
    """Whether it answered, and whether from a passage that holds the answer."""
    reply = ask(_domain(), gold["question"], Exchange.Channel.API).reply
    if reply.outcome is Outcome.UNAVAILABLE:
        raise RuntimeError("The site could not answer")
    texts = [c.source.passage.text for c in reply.citations if isinstance(c, Citation)]
    is_right = bool(reply.answered and gold["answers"]) and holds_answer("".join(texts), gold)
    return {"answered": reply.answered, "right": is_right}


def answers_a_second(questions: Sequence[Mapping[str, Any]]) -> float:
    return len(questions) / timed(lambda: list(map(answer, questions)))["wall"]


def add_document() -> None:
    version = upload(_domain(), ContentFile(rules(ADDED_CLAUSES).encode(), ADDED), background=False)
    run_job(version.job_id or 0, ingest)
    _domain().documents.get(name=ADDED)


def remove_document() -> None:
    for document in _domain().documents.filter(name=ADDED):
        delete(document)
    sync_index(_domain())


def megabytes() -> int:
    return int(psutil.Process().memory_info().rss) // 10**6


def recall(questions: Sequence[Mapping[str, Any]]) -> dict[str, float]:
    """The share of exact search's best that are found: by meaning, and with the terms too."""
    library, encoder, found = open_library(_domain()), Encoder(PACK), []
    index: Any = index_of(_domain())
    every: Any = _EveryVector(index._vectors.stamps())
    exact = HybridIndex(index._terms, every, PACK)
    for row in questions:
        scope = scope_of(row["question"], library.documents, PACK)
        asked = encoder.encode(scope.rest), POOL, scope.allowed, ()
        near = [_best(store.nearest(*asked)) for store in (index._vectors, every)]
        hits = [{h.id for h in i.search(scope.rest, TOP, scope.allowed)} for i in (index, exact)]
        # By their exact cosines, since made passages may be the same and then either is right.
        cosines = every.nearest(asked[0], 1, scope.allowed, near[0] | near[1])
        least = min(cosines[id_] for id_ in near[1])
        by_meaning = sum(cosines[id_] >= least for id_ in near[0]) / len(near[1])
        found.append((by_meaning, len(hits[0] & hits[1]) / len(hits[1])))
    return dict(zip(("by_meaning", "hybrid"), map(mean, zip(*found, strict=True)), strict=True))


def timed(work: Callable[[], Any]) -> dict[str, Any]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu, "result": result}


class _EveryVector:
    def __init__(self, stamps: Mapping[int, str]) -> None:
        self.stamps = lambda: stamps
        with np.load(_exact_file()) as held:
            self._ids, self._groups = held["ids"], held["groups"]
            self._vectors = held["vectors"].astype(np.float32)
        self._last = np.empty(0), np.empty(0)

    def nearest(
        self, query: np.ndarray, count: int, groups: Collection[int] | None, also: Collection[int]
    ) -> dict[int, float]:
        if not np.array_equal(query, self._last[0]):
            self._last = query, self._vectors @ query
        cosines = self._last[1]
        if groups is not None:
            cosines = np.where(np.isin(self._groups, list(groups)), cosines, -np.inf)
        wanted = np.isin(self._ids, list(also))
        wanted[np.argpartition(cosines, -count)[-count:]] = True
        wanted &= cosines > -np.inf
        return dict(zip(self._ids[wanted].tolist(), cosines[wanted].tolist(), strict=True))


def _best(cosines: Mapping[int, float]) -> set[int]:
    return set(sorted(cosines, key=lambda id_: -cosines[id_])[:TOP])


def _domain() -> Domain:
    return Domain.objects.get(slug=SLUG)


def _exact_file() -> Path:
    return Path(settings.DATA_DIR, f"{Encoder(PACK).version}.npz")
