"""A domain's published entries, in the shape that the engine asks for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from django.db.models import Count, F, Max, Sum

from apps.bank.models import Entry
from apps.domains.models import Domain
from apps.jobs.models import Job
from apps.search.indexes import open_index
from wenqu.answering import library as engine
from wenqu.search.index import Index, Item, Progress

# An edit rewrites one group of the index, and encodes only the wordings that are new.
GROUP = 128


@dataclass(frozen=True)
class DomainBank:
    """What the index finds is served only if the database still has it published."""

    domain: Domain
    library: engine.Library

    @property
    def index(self) -> Index:
        return bank_index(self.domain)

    def entries(self, ids: Collection[int]) -> Sequence[engine.Entry]:
        rows = list(self.domain.entries.served().filter(pk__in=ids))
        cited = self.library.sources([row.passage_id for row in rows if row.passage_id])
        sources = {source.id: source for source in cited}
        return [_served(row, sources.get(row.passage_id or 0)) for row in rows]


def open_bank(domain: Domain, library: engine.Library) -> DomainBank | None:
    """With everything that has been published so far; none if that is nothing."""
    stamps = _stamps(domain)
    if not stamps.items() <= bank_index(domain).stamps().items() and not _is_importing(domain):
        sync_bank(domain)
    return DomainBank(domain, library) if stamps else None


def _is_importing(domain: Domain) -> bool:
    """An import indexes as it goes, and askers do not wait for it."""
    return domain.jobs.filter(state=Job.State.RUNNING, result__type="faq").exists()


def sync_bank(domain: Domain, progress: Progress | None = None) -> None:
    bank_index(domain).sync(partial(_stamps, domain), partial(_items, domain), progress)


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
    return engine.Entry(row.pk, row.question, row.answer, similar, source, highlight)
