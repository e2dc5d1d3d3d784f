"""Picks up what a dead process or a lost message left behind."""

from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Now
from django.utils.translation import gettext_noop

from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from apps.jobs.running import HEARTBEAT_SECONDS

SILENCE = timedelta(seconds=8 * HEARTBEAT_SECONDS)
# So that a lost message is sent again even on a site that is never idle.
LONGEST_WAIT = timedelta(minutes=5)
# A file that kills its worker must not do so for ever.
MAX_ATTEMPTS = 3
GAVE_UP = gettext_noop("The work was interrupted several times, so it was given up.")


def recover_jobs() -> None:
    # The database's clock, since those of a site's hosts may differ.
    now = Now()
    silent = Job.objects.filter(touched_at__lt=now - SILENCE)
    dead = silent.filter(state=Job.State.RUNNING)
    dead.filter(attempts__gte=MAX_ATTEMPTS).update(state=Job.State.FAILED, note=GAVE_UP)
    dead.update(state=Job.State.QUEUED)
    # While jobs of a kind are running, the others of that kind are only waiting their turn.
    moving = Job.objects.filter(state=Job.State.RUNNING).values("kind")
    in_line = Q(kind__in=moving, attempts=0, touched_at__gt=now - LONGEST_WAIT)
    for job in list(silent.filter(state=Job.State.QUEUED).exclude(in_line).order_by("pk")):
        if silent.filter(pk=job.pk, state=Job.State.QUEUED).update(touched_at=now):
            enqueue(job)
