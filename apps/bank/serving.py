"""A domain's published entries, in the shape that the engine asks for."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from django.db.models import Count, F, Max, Sum
from django.utils.functional import cached_property

from apps.bank.models import Entry
from apps.bank.wording import key_of
from apps.domains.models import Domain
from apps.jobs.models import Job
from apps.search.indexes import open_index
from wenqu.answering import library as engine
from wenqu.search.index import Index, Item, Progress

# An edit rewrites one group of the index, and encodes only the wordings that are new.
GROUP = 128

_caught_up: dict[Index, tuple[int | None, Mapping[int, str]]] = {}


@dataclass(frozen=True)
class DomainBank:
    """What the index finds is served only if the database still has it published."""

    domain: Domain
    library: engine.Library

    @cached_property
    def index(self) -> Index:
        """With everything that has been published so far."""
        index = bank_index(self.domain)
        if _is_behind(index, self.domain) and not _is_importing(self.domain):
            # An asker waits for every entry, but leaves tuning the index to a worker.
            sync_bank(self.domain, patience=math.inf)
        return index

    def worded_as(self, question: str) -> Sequence[engine.Entry]:
        key = key_of(question, self.domain.language)
        ids = list(self.domain.wordings.filter(key=key).values_list("entry", flat=True))
        return self.entries(ids) if ids else []

    def entries(self, ids: Collection[int]) -> Sequence[engine.Entry]:
        rows = list(self.domain.entries.served().filter(pk__in=ids))
        passages = [row.passage_id for row in rows if row.passage_id]
        sources = {s.id: s for s in self.library.sources(passages)} if passages else {}
        return [_served(row, sources.get(row.passage_id or 0)) for row in rows]


def open_bank(domain: Domain, library: engine.Library) -> DomainBank | None:
    """None if nothing is published."""
    return DomainBank(domain, library) if domain.wordings.exists() else None


def _is_behind(index: Index, domain: Domain) -> bool:
    """Reads every entry's stamp only if the index or the newest wording is another than last time.

    Whatever is published or changed gets new wordings, whose ids grow under the domain's lock.
    """
    state = domain.wordings.aggregate(last=Max("pk"))["last"], index.stamps()
    if _caught_up.get(index) == state:
        return False
    if _stamps(domain).items() <= state[1].items():
        _caught_up[index] = state
        return False
    return True


def _is_importing(domain: Domain) -> bool:
    """An import indexes as it goes, and askers do not wait for it."""
    return domain.jobs.filter(state=Job.State.RUNNING, result__type="faq").exists()


def sync_bank(
    domain: Domain, progress: Progress | None = None, patience: float | None = None
) -> None:
    bank_index(domain).sync(partial(_stamps, domain), partial(_items, domain), progress, patience)


def rebuild_bank(domain: Domain, progress: Progress | None = None) -> None:
    bank_index(domain).rebuild(partial(_stamps, domain), partial(_items, domain), progress)


def bank_folder(domain: Domain) -> Path:
    return domain.index_folder.with_name(f"{domain.pk}-bank")


def bank_index(domain: Domain) -> Index:
    # Entries are chosen by meaning, so the bank can answer while Elasticsearch is down.
    return open_index(bank_folder(domain).name, domain.language, needs_terms=False)


def _stamps(domain: Domain) -> dict[int, str]:
    groups = domain.entries.published().values(group=F("pk") / GROUP)
    rows = groups.annotate(n=Count("pk"), edits=Sum("revision"), at=Max("updated_at"))
    return {row["group"]: f"{row['n']} {row['edits']} {row['at'].isoformat()}" for row in rows}


def _items(domain: Domain, group: int) -> Sequence[Item]:
    rows = domain.entries.published().filter(pk__gte=group * GROUP, pk__lt=(group + 1) * GROUP)
    return [engine.entry_item(_served(row, None)) for row in rows.order_by("pk")]


def _served(row: Entry, source: engine.Source | None) -> engine.Entry:
    highlight = row.place_in(source.passage.text)[1] if source and row.short_answer else None
    similar = tuple(row.similar_questions)
    return engine.Entry(
        row.pk, row.question, row.answer, similar, source, highlight, row.translation
    )
