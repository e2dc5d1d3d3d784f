"""Ingesting files from the server's own disk, here and now."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os.path import commonpath
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File

from apps.bank.actions.import_wishes import save_wish
from apps.documents.actions.ingest import ingest
from apps.documents.actions.upload import upload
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
    # The file's `type`, its count of `passages`, `pairs` or `triples`, and any `unread_pages`.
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


def ingest_file(
    domain: Domain, path: Path, name: str, watcher: Watcher | None = None, wish: Wish | None = None
) -> Ingested:
    try:
        with path.open("rb") as file:
            version = upload(domain, File(file, name), overwrite=True, background=False)
    except ValidationError as error:
        return Ingested(False, error.messages[0])
    except OSError as error:
        return Ingested(False, f"{error.strerror}.")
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
