"""Fetching the official dump as a job. Whatever the address, only that very file is loaded."""

import hashlib
from http.client import HTTPException
from tempfile import TemporaryFile
from typing import IO
from urllib.request import urlopen

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from apps.accounts.models import Visitor
from apps.jobs.actions import cancel, enqueue
from apps.jobs.models import Job
from apps.jobs.running import Failure, Run
from apps.knowledge.actions.load import load_conceptnet

OFFICIAL_URL = (
    "https://s3.amazonaws.com/conceptnet/downloads/2019/edges/conceptnet-assertions-5.7.0.csv.gz"
)
DUMP_BYTES = 497_963_447
DUMP_SHA256 = "accd65fe94038584295574ddc26e1500c1919c8c4532bf771811cafd0948af7e"
CHUNK_BYTES = 1 << 20
PATIENCE_SECONDS = 60

UNREACHABLE = gettext_noop("The download failed (%(reason)s). Try again, or use a mirror.")
CUT_SHORT = gettext_noop("The download ended early. Try again, or use a mirror.")
NOT_THE_DUMP = gettext_noop("That file is not the ConceptNet 5.7 dump, so nothing was loaded.")
LOADED = gettext_noop("Facts read: %(read)s. New: %(added)s.")


def downloads() -> QuerySet[Job]:
    return Job.objects.filter(kind=Job.Kind.CONCEPTNET).order_by("-pk")


@transaction.atomic
def start_download(url: str, user: Visitor) -> Job:
    """Gives the job that is already under way, if there is one."""
    if job := downloads().filter(state__in=Job.ACTIVE).first():
        return job
    downloads().delete()
    job = Job.objects.create(
        kind=Job.Kind.CONCEPTNET, label="ConceptNet", options={"url": url}, created_by_id=user.pk
    )
    enqueue(job)
    return job


def cancel_download() -> None:
    for job in downloads():
        cancel(job)


def download(run: Run) -> None:
    """Fetching fills the first half of the progress bar, and loading the second."""
    url = Job.objects.get(pk=run.job_id).options["url"]
    # The system's temporary folder is often kept in memory.
    with TemporaryFile(dir=settings.DATA_DIR) as file:
        try:
            _fetch(url, file, run)
        except (OSError, HTTPException, UnicodeError) as error:
            raise Failure(UNREACHABLE, reason=str(getattr(error, "reason", error))) from error
        loaded = load_conceptnet(file, lambda done, total: run.report(total + done, 2 * total))
    run.finish(LOADED, read=loaded.read, added=loaded.added)


def _fetch(url: str, file: IO[bytes], run: Run) -> None:
    digest = hashlib.sha256()
    with urlopen(url, timeout=PATIENCE_SECONDS) as response:
        if response.length not in (None, DUMP_BYTES):
            raise Failure(NOT_THE_DUMP)
        while file.tell() <= DUMP_BYTES and (chunk := response.read(CHUNK_BYTES)):
            file.write(chunk)
            digest.update(chunk)
            run.report(file.tell() // 1000, 2 * DUMP_BYTES // 1000)
        if response.length:
            raise Failure(CUT_SHORT)
    if digest.hexdigest() != DUMP_SHA256:
        raise Failure(NOT_THE_DUMP)
