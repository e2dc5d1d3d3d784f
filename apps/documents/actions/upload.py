import hashlib
import unicodedata
from pathlib import PurePosixPath

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.models import Visitor
from apps.documents.models import MAX_NAME_LENGTH, Document, Version
from apps.domains.models import Domain
from apps.jobs.actions import enqueue
from apps.jobs.models import Job
from wenqu import parsing, sheets
from wenqu.graph.files import RDF_SUFFIXES

SUFFIXES = tuple(dict.fromkeys([*parsing.SUFFIXES, *sheets.SUFFIXES, *RDF_SUFFIXES, ".zip"]))


def upload(
    domain: Domain,
    file: File,
    *,
    by: Visitor | None = None,
    replaces: Document | None = None,
    overwrite: bool = False,
    background: bool = True,
    for_graph: bool = False,
) -> Version:
    """Keep the file and make the job that reads it.

    With `overwrite` it replaces the document or the triples of the same name; otherwise both are
    kept. With `for_graph` any table is read as entities.
    Without `background` the caller runs the job.
    """
    name = clean_name(file.name or "")
    _check(file, name)
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    if overwrite:
        replaces = domain.documents.filter(name=name).first()
    version = Version(
        domain=domain, document=replaces, name=name, size=file.size, sha256=digest.hexdigest()
    )
    version.file.save(name, file, save=False)
    return with_job(version, by, background, overwrite=overwrite, for_graph=for_graph)


@transaction.atomic
def with_job(version: Version, by: Visitor | None, background: bool, **options: bool) -> Version:
    version.job = Job.objects.create(
        domain=version.domain,
        kind=Job.Kind.INGEST,
        label=version.name,
        options=options,
        created_by_id=by.pk if by else None,
    )
    version.save()
    if background:
        enqueue(version.job)
    return version


def clean_name(name: str) -> str:
    """Without the characters that break a line, a header or a database, or reverse text."""
    unsafe = {"Cc", "Cf", "Cs", "Zl", "Zp"}
    composed = unicodedata.normalize("NFC", name)
    kept = "".join("_" if unicodedata.category(c) in unsafe else c for c in composed).strip()
    suffix = PurePosixPath(kept).suffix[:10]
    return kept if len(kept) <= MAX_NAME_LENGTH else kept[: MAX_NAME_LENGTH - len(suffix)] + suffix


def _check(file: File, name: str) -> None:
    if PurePosixPath(name).suffix.lower() not in SUFFIXES:
        message = _("This type of file cannot be read. Use one of: %(types)s.")
        raise ValidationError(message % {"types": " ".join(sorted(SUFFIXES))})
    if file.size > settings.MAX_UPLOAD_BYTES:
        message = _("The file is larger than %(size)s MB. Split it into parts.")
        raise ValidationError(message % {"size": settings.MAX_UPLOAD_BYTES // 2**20})
