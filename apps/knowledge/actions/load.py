"""Storing the facts of a ConceptNet file."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import IO

from apps.knowledge.models import ConceptNetFact
from wenqu.knowledge.conceptnet import Edge, read_edges
from wenqu.packs import Pack, languages

BATCH = 2000


@dataclass(frozen=True)
class Loaded:
    read: int
    added: int


def load_conceptnet(
    file: IO[bytes], progress: Callable[[int, int], None], only: Sequence[str] = ()
) -> Loaded:
    """Each batch commits alone, so the site never waits long; a second run adds what is missing.

    `progress` hears kilobytes of the file. With `only`, other languages are left out.
    """
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    before, read = ConceptNetFact.objects.count(), 0
    for edges in read_edges(file, [Pack(language) for language in only or languages()]):
        for first in range(0, len(edges), BATCH):
            rows = [_row(edge) for edge in edges[first : first + BATCH]]
            ConceptNetFact.objects.bulk_create(rows, ignore_conflicts=True)
        read += len(edges)
        progress(file.tell() // 1000, size // 1000)
    return Loaded(read, ConceptNetFact.objects.count() - before)


def _row(edge: Edge) -> ConceptNetFact:
    fact = edge.fact
    return ConceptNetFact(
        language=edge.language,
        start=fact.start,
        relation=fact.relation,
        end=fact.end,
        weight=edge.weight,
    )
