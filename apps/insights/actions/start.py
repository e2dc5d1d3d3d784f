from django.db import transaction

from apps.accounts.models import Visitor
from apps.bank.wording import digest
from apps.domains.models import Domain
from apps.insights.models import Policy
from apps.insights.stamps import stamps_of
from apps.insights.trials import is_up_to_date
from apps.jobs.actions import enqueue
from apps.jobs.models import Job


@transaction.atomic
def start(domain: Domain, kind: Job.Kind, by: Visitor | None = None) -> Job:
    """A domain has one job of each of these kinds: the one under way, or else the last."""
    domain.lock()
    own = domain.jobs.filter(kind=kind)
    if job := own.active().first():
        return job
    own.ended().delete()
    job = domain.jobs.create(kind=kind, label=domain.name, created_by_id=by.pk if by else None)
    enqueue(job)
    return job


def check_if_changed(domain: Domain) -> None:
    """Waits until two looks in a row find the domain the same, so a burst of edits costs one run.

    A run that failed or was cancelled is not started again until something else changes.
    """
    stamps = stamps_of(domain)
    if is_up_to_date(domain, stamps) or domain.jobs.active().exists():
        return
    edited = domain.checks.order_by("updated_at").values_list("updated_at", flat=True).last()
    last = domain.trials.exclude(finished_at=None).values_list("pk", flat=True).last()
    stamp = digest(repr([stamps, edited, last]))
    Policy.objects.get_or_create(domain=domain)
    policy = Policy.objects.filter(domain=domain)
    if policy.exclude(seen_stamp=stamp).update(seen_stamp=stamp):
        return
    with transaction.atomic():
        if policy.exclude(tried_stamp=stamp).update(tried_stamp=stamp):
            start(domain, Job.Kind.CHECK)
