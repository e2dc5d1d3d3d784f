"""Keeps a domain's index in step with the database, which is the truth."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop

from apps.bank.widening import question_stamps, questions_of
from apps.documents.library import DomainLibrary, as_document, as_source, index_of
from apps.documents.models import Version
from apps.domains.models import Domain
from apps.jobs.models import Job
from apps.jobs.running import Failure
from wenqu.search.index import Index, Item, Progress, SearchUnavailable

SYNC_TASK = "sync_index"
NO_MODEL = gettext_noop("The models could not be prepared: %(reason)s")


@contextmanager
def needing_models() -> Iterator[None]:
    """Ends a job with the reason if they cannot be had."""
    from wenqu.runtime.cache import ModelUnavailable

    try:
        yield
    except ModelUnavailable as error:
        raise Failure(NO_MODEL, reason=str(error)) from error


def sync_index(
    domain: Domain, adding: Version | None = None, progress: Progress | None = None
) -> None:
    """Index the current versions and `adding`, and drop what is gone."""
    index = index_of(domain)

    def wanted() -> dict[int, str]:
        # Another job's version, indexed but not yet current, stays; encoding it is that job's work.
        in_flight = Q(job__state=Job.State.RUNNING, pk__in=list(index.stamps()))
        mine = Q(pk=adding.pk) if adding else Q()
        versions = Version.objects.filter(Q(is_current=True) | in_flight | mine, domain=domain)
        asked = question_stamps(domain)
        return {pk: f"{stamp}:{asked.get(pk, '')}" for pk, stamp in _stamps(versions).items()}

    index.sync(wanted, _items, progress)


def catch_up(domain: Domain, progress: Progress | None = None) -> None:
    """Waits for the index's writer only if something citable could not be found.

    Passages that only lack their newest questions can be found, so the worker sees to those.
    """
    current = _stamps(Version.objects.current().filter(domain=domain))
    indexed = {pk: stamp.partition(":")[0] for pk, stamp in index_of(domain).stamps().items()}
    if not current.items() <= indexed.items():
        sync_index(domain, progress=progress)


def open_library(domain: Domain) -> DomainLibrary:
    """For an asker. If the index cannot catch up, only a search of it raises."""
    try:
        catch_up(domain)
    except SearchUnavailable as error:
        return _Unsearchable(domain, error)
    return DomainLibrary(domain)


class _Unsearchable(DomainLibrary):
    def __init__(self, domain: Domain, error: SearchUnavailable) -> None:
        super().__init__(domain)
        self._error = error

    @property
    def index(self) -> Index:
        raise self._error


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
