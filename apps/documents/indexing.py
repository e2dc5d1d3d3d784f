"""Keeps a domain's index in step with the database, which is the truth."""

from collections.abc import Mapping, Sequence
from functools import partial

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from apps.bank.widening import question_stamps, questions_of
from apps.documents.library import DomainLibrary, as_document, as_source, index_of
from apps.documents.models import Version
from apps.documents.shelf import shelf_of
from apps.domains.models import Domain
from apps.jobs.models import Job
from wenqu.search.index import Index, Item, Progress, SearchUnavailable

SYNC_TASK = "sync_index"
# Seconds. What an asker leaves undone, the next asker or a worker goes on with.
ASKERS_PATIENCE = 30


def sync_index(
    domain: Domain, adding: Version | None = None, progress: Progress | None = None
) -> None:
    """Index the current versions and `adding`, and drop what is gone."""
    like = {}
    if adding and (old := Version.objects.current().filter(document=adding.document_id).first()):
        like[adding.pk] = old.pk
    index_of(domain).sync(partial(_wanted, domain, adding), _items, progress, like=like)


def rebuild_index(domain: Domain, progress: Progress | None = None) -> None:
    index_of(domain).rebuild(partial(_wanted, domain), _items, progress)


def catch_up(domain: Domain, progress: Progress | None = None) -> None:
    _catch_up(domain, shelf_of(domain.pk, in_force_only=False).stamps, progress)


def _catch_up(
    domain: Domain,
    current: Mapping[int, str],
    progress: Progress | None = None,
    patience: float | None = None,
) -> None:
    """Waits for the index's writer only if something citable could not be found.

    Passages that only lack their newest questions can be found, so the worker sees to those.
    """
    index = index_of(domain)
    indexed = index.stamps() if current else {}
    if not all(indexed.get(pk, "").startswith(stamp) for pk, stamp in current.items()):
        index.sync(partial(_wanted, domain), _items, progress, patience)


def open_library(domain: Domain) -> DomainLibrary:
    """For an asker. The index catches up when it is first needed, which a bank's answer is not."""
    return _AskersLibrary(domain, in_force_only=True)


class _AskersLibrary(DomainLibrary):
    @property
    def index(self) -> Index:
        if self._fault:
            raise self._fault
        return super().index

    @cached_property
    def _fault(self) -> SearchUnavailable | None:
        try:
            _catch_up(self._domain, self._shelf.stamps, patience=ASKERS_PATIENCE)
        except SearchUnavailable as error:
            return error
        return None


def _wanted(domain: Domain, adding: Version | None = None) -> dict[int, str]:
    # Another job's version, indexed but not yet current, stays; encoding it is that job's work.
    running = Version.objects.filter(domain=domain, job__state=Job.State.RUNNING)
    in_flight = set(running.values_list("pk", flat=True))
    kept = in_flight and in_flight.intersection(index_of(domain).stamps())
    chosen = Q(is_current=True) | Q(pk__in=[*kept, adding.pk] if adding else kept)
    stamps, asked = _stamps(Version.objects.filter(chosen, domain=domain)), question_stamps(domain)
    return {pk: f"{stamp}:{asked.get(pk, '')}" for pk, stamp in stamps.items()}


def _stamps(versions: QuerySet[Version]) -> dict[int, str]:
    return {pk: stamp.hex for pk, stamp in versions.values_list("pk", "stamp")}


def _items(version_id: int) -> Sequence[Item]:
    from wenqu.answering.library import index_item

    version = Version.objects.filter(pk=version_id).first()
    if version is None:
        return []
    document, questions = as_document(version), questions_of(version)
    rows = version.passages.order_by("position")
    return [index_item(as_source(row, document), questions.get(row.pk, ())) for row in rows]
