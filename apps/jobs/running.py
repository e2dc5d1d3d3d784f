"""Claiming a job and seeing it to an end, whatever its kind and whichever process runs it."""

import logging
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.db import Error, connection
from django.db.models import F
from django.db.models.functions import Now
from django.utils.translation import gettext_noop

from apps.jobs.models import Job
from apps.jobs.outages import NO_DATABASE, outage

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 3
CRASHED = gettext_noop("Something went wrong. The server's log has the details.")

Watcher = Callable[[int, int], None]


class Stopped(Exception):
    """The job was cancelled, deleted or handed to another run."""


class Failure(Exception):
    """An end that the user can act on. `note` is marked for translation."""

    def __init__(self, note: str, **values: str | int) -> None:
        super().__init__(note % values)
        self.note = note
        self.values = values


@dataclass(frozen=True)
class Run:
    """One process's hold on a job. Every method raises `Stopped` once that hold is gone."""

    job_id: int
    claim: uuid.UUID
    watcher: Watcher | None = None

    def report(self, done: int, total: int) -> None:
        self.update(done=done, total=total)
        if self.watcher:
            self.watcher(done, total)

    def finish(self, note: str, **values: str | int) -> None:
        """Call it in the transaction that saves the result, so that both happen or neither."""
        self.update(state=Job.State.DONE, note=note, note_values=values)

    def update(self, **fields: Any) -> None:
        held = Job.objects.filter(pk=self.job_id, state=Job.State.RUNNING, claim=self.claim)
        if not held.update(touched_at=Now(), **fields):
            raise Stopped


def run_job(job_id: int, work: Callable[[Run], None], watcher: Watcher | None = None) -> None:
    """Does nothing unless the job is waiting, so a message may safely arrive twice."""
    run = Run(job_id, uuid.uuid4(), watcher)
    if not _claim(run):
        return
    logger.info("Job %s began", job_id, extra={"job": job_id})
    with suppress(Stopped), _heartbeat(run):
        try:
            work(run)
        except Stopped:
            raise
        except Failure as failure:
            run.update(state=Job.State.FAILED, note=failure.note, note_values=failure.values)
        except Exception as error:
            # Whatever the fault, the editor must see what became of it, and other jobs must go on.
            if reason := outage(error):
                logger.warning("Job %s will run again: %s", job_id, error)
                _put_back(run, reason)
            else:
                logger.exception("Job %s crashed", job_id)
                run.update(state=Job.State.FAILED, note=CRASHED)
    logger.info("Job %s ended its run", job_id, extra={"job": job_id})


def _put_back(run: Run, reason: str) -> None:
    """Recovery sends it again, even if the database cannot be told."""
    # A database also raises its OperationalError over some statements, which no waiting mends,
    # so such a run is left to count as interrupted.
    if reason != NO_DATABASE:
        with suppress(Error):
            run.update(state=Job.State.QUEUED, attempts=0, note=reason, note_values={})


def _claim(run: Run) -> bool:
    claimed = Job.objects.filter(pk=run.job_id, state=Job.State.QUEUED).update(
        state=Job.State.RUNNING,
        claim=run.claim,
        attempts=F("attempts") + 1,
        done=0,
        total=0,
        note="",
        touched_at=Now(),
    )
    return claimed == 1


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    """Shows that this process lives, even through a long step that reports nothing."""
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            with suppress(Stopped, Error):
                run.update()
            connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
