from dataclasses import dataclass

from django.db.models import Case, When

from apps.domains.models import Domain
from apps.jobs.models import Job

SHOWN = 50


@dataclass(frozen=True)
class Board:
    """A domain's jobs as an editor watches them, those that need an eye first."""

    jobs: list[Job]
    active: int
    finished: int


def board_of(domain: Domain) -> Board:
    # Counted before they are listed: a job that ends in between then costs one more refresh,
    # where the other order would stop the refreshing with that job still shown as running.
    active = domain.jobs.active().count()
    states = [Job.State.RUNNING, Job.State.FAILED, Job.State.QUEUED]
    urgency = Case(*(When(state=s, then=rank) for rank, s in enumerate(states)), default=3)
    finished = domain.jobs.filter(state=Job.State.DONE).count()
    return Board(list(domain.jobs.order_by(urgency, "-pk")[:SHOWN]), active, finished)
