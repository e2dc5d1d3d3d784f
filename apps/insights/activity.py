"""What the dashboard shows besides the log: jobs and riddles."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Q
from django.utils import timezone

from apps.domains.models import Domain
from apps.insights.days import end_of, start_of
from apps.jobs.models import Job
from apps.riddles.models import Round, Turn

FAILURES_SHOWN = 5
# With jobs waiting and none at work for this long, no worker is taking them.
PATIENCE = timedelta(minutes=5)


@dataclass(frozen=True)
class JobHealth:
    """The jobs under way now, and those of the period that no editor has cleared."""

    queued: int
    running: int
    done: int
    failed: int
    is_stalled: bool
    failures: list[Job]


@dataclass(frozen=True)
class Play:
    players: int
    rounds: int
    finished: int
    guesses: int
    solved: int

    @property
    def solved_share(self) -> float | None:
        return self.solved / self.guesses if self.guesses else None


def job_health(domains: Sequence[Domain], since: date, until: date, site: bool) -> JobHealth:
    ended = Q(touched_at__gte=start_of(since), touched_at__lt=end_of(until))
    jobs = Job.objects.filter(_of(domains, site), ended | Q(state__in=Job.ACTIVE))
    states = dict(jobs.values_list("state").annotate(Count("pk")))
    lately = timezone.now() - PATIENCE
    waiting = jobs.filter(state=Job.State.QUEUED, created_at__lt=lately)
    at_work = Job.objects.exclude(state=Job.State.QUEUED).filter(touched_at__gte=lately)
    failed = jobs.filter(state=Job.State.FAILED).select_related("domain").order_by("-touched_at")
    queued, running, done, failures = (
        states.get(state, 0) for state in ("queued", "running", "done", "failed")
    )
    is_stalled = waiting.exists() and not at_work.exists()
    return JobHealth(queued, running, done, failures, is_stalled, list(failed[:FAILURES_SHOWN]))


def riddle_play(domains: Sequence[Domain], since: date, until: date, site: bool) -> Play:
    rounds = Round.objects.filter(
        _of(domains, site), started_at__gte=start_of(since), started_at__lt=end_of(until)
    )
    played = rounds.aggregate(
        players=Count("player", distinct=True), rounds=Count("pk"), finished=Count("finished_at")
    )
    guessed = Turn.objects.filter(round__in=rounds).aggregate(
        guesses=Count("is_right"), solved=Count("pk", filter=Q(is_right=True))
    )
    return Play(**played, **guessed)


def _of(domains: Sequence[Domain], site: bool) -> Q:
    return Q(domain__in=domains) | (Q(domain=None) if site else Q())
