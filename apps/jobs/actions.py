"""What editors do with jobs. Each is a conditional UPDATE, so a lost race changes nothing."""

from django.utils import timezone

from apps.jobs.broker import send_on_commit
from apps.jobs.models import Job


def enqueue(job: Job) -> None:
    send_on_commit(job.kind, job.pk)


def cancel(job: Job) -> None:
    """A running job stops at its next report."""
    Job.objects.active().filter(pk=job.pk).update(
        state=Job.State.CANCELLED, touched_at=timezone.now()
    )


def retry(job: Job) -> None:
    stopped = Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])
    if stopped.update(state=Job.State.QUEUED, attempts=0, note="", touched_at=timezone.now()):
        enqueue(job)
