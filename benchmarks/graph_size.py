"""Time to answer from the site's own database, as the graph grows."""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import django

from benchmarks.graph_cases import PACK, with_other_relations
from wenqu.graph.answering import answer_from_graph
from wenqu.graph.triple import Triple
from wenqu.training.corpus import read_rows

SIZES = (20_000, 1_000_000)
QUESTIONS = 150
TRIPLES_A_SUBJECT = 10
CHUNK = 5000


def time_by_size(data: Path) -> None:
    rows = read_rows(data / "triples/kgclue.dev.jsonl.gz")
    own, others = with_other_relations(rows)
    questions = [row["question"] for row in random.Random(0).sample(rows, QUESTIONS)]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(WENQU_DATA=folder, DJANGO_SETTINGS_MODULE="qgsite.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        _compare([*own, *others], data, questions)


def _compare(asked_of: list[Triple], data: Path, questions: Sequence[str]) -> None:
    from django.core.management import call_command
    from django.db import transaction

    from apps.domains.models import Domain
    from apps.graph.actions.triples import save_triples
    from apps.graph.serving import DomainGraph

    call_command("migrate", verbosity=0, skip_checks=True)
    graphs = {}
    for size in SIZES:
        domain = Domain.objects.create(name=str(size), slug=str(size))
        triples = _padded(asked_of, data)
        with transaction.atomic():
            for _ in range(size // CHUNK):
                save_triples(domain, list(islice(triples, CHUNK)))
        graphs[domain.triples.count()] = DomainGraph(domain)
    times: dict[int, list[float]] = {size: [] for size in graphs}
    answered = dict.fromkeys(graphs, 0)
    # Taking turns gives each size the same share of whatever else the machine is doing.
    for question in questions:
        for size, graph in random.sample(list(graphs.items()), len(graphs)):
            started = time.perf_counter()
            answered[size] += answer_from_graph(question, graph, PACK) is not None
            times[size].append(1000 * (time.perf_counter() - started))
    for size, taken in times.items():
        median = statistics.median(taken)
        print(f"{size:,} triples: median {median:.0f} ms; {answered[size]}/{len(taken)} answered")


def _padded(triples: list[Triple], data: Path) -> Iterator[Triple]:
    """Then made-up subjects, joined from halves of real names, with real relations and objects.

    Objects recur as often as in the real rows, so some are the end of thousands of triples.
    """
    yield from triples
    draw, rows = random.Random(0), read_rows(data / "triples/kgclue.train.jsonl.gz")
    while True:
        head, tail = (row["subject"].split("（")[0] for row in draw.sample(rows, 2))
        subject = head[: (len(head) + 1) // 2] + tail[len(tail) // 2 :]
        for row in draw.sample(rows, TRIPLES_A_SUBJECT):
            yield Triple(subject, row["relation"], row["object"])
