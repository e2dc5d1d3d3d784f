"""An archive's files are added one by one, as if each had been uploaded."""

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.utils.translation import gettext_noop

from apps.documents.actions.upload import clean_name, upload
from apps.documents.capped import capped
from apps.documents.models import Version
from apps.documents.reasons import refusal
from apps.jobs.models import Job
from apps.jobs.running import Failure, Run
from wenqu.parsing import UnreadableFile
from wenqu.parsing.archive import SUFFIX, Member, unpack

MOST_NAMED = 20
UNPACKED = gettext_noop("Unpacked. Files, each with a job of its own: %(count)s.")
PARTLY_UNPACKED = gettext_noop(
    "Unpacked. Files, each with a job of its own: %(count)s. "
    "Left out, being too large or of a type that cannot be read (%(left)s): %(names)s"
)
NOTHING_READABLE = gettext_noop(
    "Every file in the archive is too large or of a type that cannot be read: %(names)s"
)


def is_archive(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def read_archive(data: bytes, language: str) -> list[Member]:
    return capped(unpack, data, language)


def members(data: bytes, language: str) -> list[Member]:
    """For a caller that adds the files itself. Raises `ValidationError`."""
    try:
        return read_archive(data, language)
    except UnreadableFile as error:
        raise refusal(error) from error


def queue_members(run: Run, archive: Version, files: list[Member]) -> None:
    """Call it in a transaction, so that a second run cannot queue them again."""
    job = Job.objects.get(pk=run.job_id)
    how = {key: job.options.get(key, False) for key in ("overwrite", "for_graph")}
    left = []
    for file in files:
        try:
            upload(archive.domain, ContentFile(file.data, file.name), by=job.created_by, **how)
        except ValidationError:
            left.append(clean_name(file.name))
    count, names = len(files) - len(left), ", ".join(left[:MOST_NAMED])
    if not count:
        raise Failure(NOTHING_READABLE, names=names)
    run.update(result={"type": "archive", "files": count, "left_out": left})
    run.finish(PARTLY_UNPACKED if left else UNPACKED, count=count, left=len(left), names=names)
    archive.delete()
