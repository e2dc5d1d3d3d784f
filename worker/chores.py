"""Every worker does the site's periodic chores, so that no scheduler has to run beside it.

Each worker runs each chore, first when it starts, so a chore must be safe to run twice at once.
Long work belongs in a task that it sends.
"""

from typing import Any

from celery.signals import worker_ready

from apps.audit.recording import expire_events
from apps.channels.wechat.replies import forget_old_messages
from apps.domains.models import Domain
from apps.insights.actions.count import count_all
from apps.insights.actions.forget import expire
from apps.insights.actions.start import check_if_changed
from apps.insights.models import Check
from apps.jobs.chores import Chore, repeat
from apps.jobs.hosts import announce
from apps.jobs.models import Presence
from apps.jobs.recovery import recover_jobs
from apps.riddles.actions.forget import forget_abandoned
from apps.search.upkeep import keep_indexes
from worker.app import app


def announce_worker() -> None:
    announce(app.amqp.queues.consume_from)


def check_what_changed() -> None:
    for domain in Domain.objects.filter(pk__in=Check.objects.values("domain")):
        check_if_changed(domain)


def count_and_expire_logs() -> None:
    for domain in Domain.objects.all():
        count_all(domain)
        expire(domain)


# The seconds between two runs of each.
CHORES: dict[Chore, float] = {
    recover_jobs: 5,
    announce_worker: Presence.EVERY_SECONDS,
    keep_indexes: 30,
    check_what_changed: 30,
    count_and_expire_logs: 300,
    forget_old_messages: 600,
    forget_abandoned: 3600,
    expire_events: 3600,
}


@worker_ready.connect
def start_chores(**kwargs: Any) -> None:
    for chore, seconds in CHORES.items():
        repeat(chore, seconds)
