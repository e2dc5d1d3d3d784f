"""Ingesting files from the server's own disk, here and now."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os.path import commonpath
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.base import ContentFile

from apps.bank.actions.import_wishes import save_wish
from apps.documents.actions.fetch import add_address
from apps.documents.actions.ingest import ingest
from apps.documents.actions.unpack import is_archive, members
from apps.documents.actions.upload import upload
from apps.documents.models import Version
from apps.domains.models import Domain
from apps.jobs.actions import cancel
from apps.jobs.models import Job
from apps.jobs.running import Watcher, run_job
from wenqu.sheets.records import Wish

# Hidden files, and the lock files that Word leaves beside an open document.
IGNORED_PREFIXES = (".", "~$")


@dataclass(frozen=True)
class Ingested:
    ok: bool
    message: str
    # The file's `type`, its count of `passages`, `pairs` or `triples`, and any faults.
    summary: dict[str, Any] = field(default_factory=dict)
    # Each row that was left out, and why.
    refusals: Sequence[Sequence[str]] = ()


def name_files(paths: Iterable[Path]) -> dict[Path, str]:
    """Each file with its name, or with enough of its path to tell it from a namesake."""
    files = list(dict.fromkeys(file for path in paths for file in _files(path.absolute())))
    uses = Counter(file.name for file in files)
    names = {file: file.name for file in files}
    for file in files:
        if uses[file.name] > 1:
            shared = commonpath([other for other in files if other.name == file.name])
            names[file] = file.relative_to(shared).as_posix()
    return names


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for file in sorted(path.rglob("*")):
        parts = file.relative_to(path).parts
        if file.is_file() and not any(part.startswith(IGNORED_PREFIXES) for part in parts):
            yield file


def ingest_path(
    domain: Domain, path: Path, name: str, watcher: Watcher | None = None, wish: Wish | None = None
) -> Iterator[tuple[str, Ingested]]:
    """The file's name and outcome or, for an archive, those of each file in it."""
    # An archive past the limit is refused as any file is.
    fits = path.is_file() and path.stat().st_size <= settings.MAX_UPLOAD_BYTES
    if not (fits and is_archive(name)):
        yield name, ingest_file(domain, path, name, watcher, wish)
        return
    try:
        files = members(path.read_bytes(), domain.language)
    except (ValidationError, OSError) as error:
        yield name, _refused(error)
        return
    for member in files:
        yield member.name, _ingest(domain, ContentFile(member.data, member.name), watcher, wish)


def ingest_file(
    domain: Domain, path: Path, name: str, watcher: Watcher | None = None, wish: Wish | None = None
) -> Ingested:
    try:
        with path.open("rb") as file:
            return _ingest(domain, File(file, name), watcher, wish)
    except OSError as error:
        return _refused(error)


def ingest_address(
    domain: Domain, address: str, watcher: Watcher | None = None, wish: Wish | None = None
) -> Ingested:
    try:
        return _run(add_address(domain, address, background=False), watcher, wish)
    except ValidationError as error:
        return _refused(error)


def _ingest(domain: Domain, file: File, watcher: Watcher | None, wish: Wish | None) -> Ingested:
    try:
        return _run(upload(domain, file, overwrite=True, background=False), watcher, wish)
    except ValidationError as error:
        return _refused(error)


def _refused(error: ValidationError | OSError) -> Ingested:
    return Ingested(
        False, error.messages[0] if isinstance(error, ValidationError) else f"{error.strerror}."
    )


def _run(version: Version, watcher: Watcher | None, wish: Wish | None) -> Ingested:
    job = Job.objects.get(version=version)
    save_wish(job, wish or Wish())
    try:
        run_job(job.pk, ingest, watcher)
    except KeyboardInterrupt:
        cancel(job)
        raise
    job.refresh_from_db()
    refusals = list(job.left_out_rows.values_list("place", "reason"))
    # Each row that was left out gets a line of its own.
    job.refusals = []
    # The caller has the outcome and the file, so neither needs keeping for an editor.
    job.delete()
    message = job.message or job.get_state_display()
    return Ingested(job.state == Job.State.DONE, message, job.result, refusals)
