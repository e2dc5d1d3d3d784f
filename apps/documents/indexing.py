"""Keeps a domain's index in step with the database, which is the truth."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from apps.documents.library import as_document, as_source, index_of
from apps.documents.models import Version
from apps.domains.models import Domain
from apps.jobs.models import Job
from wenqu.search.index import Item, Progress

SYNC_TASK = "sync_index"


def sync_index(
    domain: Domain, adding: Version | None = None, progress: Progress | None = None
) -> None:
    """Index the current versions and `adding`, and drop what is gone."""
    index = index_of(domain)

    def wanted() -> dict[int, str]:
        # Another job's version, indexed but not yet current, stays; encoding it is that job's work.
        in_flight = Q(job__state=Job.State.RUNNING, pk__in=list(index.stamps()))
        mine = Q(pk=adding.pk) if adding else Q()
        return _stamps(Version.objects.filter(Q(is_current=True) | in_flight | mine, domain=domain))

    index.sync(wanted, _items, progress)


def catch_up(domain: Domain, progress: Progress | None = None) -> None:
    """Waits for the index's writer only if something citable could not be found."""
    current = _stamps(Version.objects.current().filter(domain=domain))
    if not current.items() <= index_of(domain).stamps().items():
        sync_index(domain, progress=progress)


def _stamps(versions: QuerySet[Version]) -> dict[int, str]:
    return {pk: stamp.hex for pk, stamp in versions.values_list("pk", "stamp")}


def _items(version_id: int) -> Sequence[Item]:
    from wenqu.answering.library import index_item

    version = Version.objects.filter(pk=version_id).first()
    if version is None:
        return []
    document = as_document(version)
    return [index_item(as_source(row, document)) for row in version.passages.order_by("position")]
