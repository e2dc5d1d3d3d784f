"""What is done to all of a domain's indexes, or all of the site's."""

from apps.bank.serving import rebuild_bank, sync_bank
from apps.documents.indexing import rebuild_index, sync_index
from apps.domains.models import Domain
from apps.search.indexes import open_index, stored_names
from wenqu.search.index import Progress


def sync_domain(domain: Domain, progress: Progress | None = None) -> None:
    sync_bank(domain, progress)
    sync_index(domain, progress=progress)


def rebuild_domain(domain: Domain, progress: Progress | None = None) -> None:
    rebuild_bank(domain, progress)
    rebuild_index(domain, progress)


def drop_orphans() -> None:
    """The indexes of deleted domains."""
    from wenqu.runtime.cache import DEFAULT_LANGUAGE

    # Listed first, or the index of a domain made in between would seem to have none.
    owners = {name: name.partition("-")[0] for name in stored_names()}
    living = {str(pk) for pk in Domain.objects.values_list("pk", flat=True)}
    for name, owner in owners.items():
        if owner.isdecimal() and owner not in living:
            open_index(name, DEFAULT_LANGUAGE).drop()


def keep_indexes() -> None:
    """Makes up for a lost message, a lost index and an outage."""
    for domain in Domain.objects.all():
        sync_domain(domain)
    drop_orphans()
