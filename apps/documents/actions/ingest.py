"""From an uploaded file to a citable document: parse, store, index, publish."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop

from apps.bank.actions.follow import adopt_orphans, follow_replacement
from apps.documents.actions.fetch import download, keep_download
from apps.documents.actions.import_records import import_records
from apps.documents.actions.store import store_passages
from apps.documents.actions.unpack import is_archive, queue_members, read_archive
from apps.documents.actions.upload import clean_name
from apps.documents.capped import capped
from apps.documents.indexing import SYNC_TASK, sync_index
from apps.documents.models import Correction, Document, Version
from apps.documents.reasons import REASONS
from apps.domains.models import Domain
from apps.jobs.broker import send_on_commit
from apps.jobs.preparing import needing_models, prepare_in_job
from apps.jobs.running import Failure, Run
from wenqu.parsing import ParsedDocument, UnreadableFile, parse_document

ADDED = gettext_noop("Added. Passages: %(count)s.")
ADDED_BESIDE = gettext_noop("That name is taken, so it was added as “%(name)s”.")
REPLACED = gettext_noop("Replaced. Passages: %(count)s.")
REPLACED_UNCORRECTED = gettext_noop(
    "Replaced. Passages: %(count)s. Corrections dropped because their text changed: %(lost)s."
)
ARCHIVE_REPLACES = gettext_noop("An archive cannot replace a document. Upload it as a new file.")
UNCHANGED = gettext_noop("Already here as “%(name)s”, so nothing was added.")
TWIN = gettext_noop("It is the same file as “%(name)s”, so nothing was replaced.")
OVERTAKEN = gettext_noop("A later upload has already replaced this document.")


def ingest(run: Run) -> None:
    with transaction.atomic():
        version = _locked(run)
    if version.address:
        with _explained():
            _fetch(run, version)
    with transaction.atomic():
        version = _locked(run)
        if _drop_if_redundant(run, version):
            return
    with version.file.open("rb") as file:
        data = file.read()
    with _explained():
        if is_archive(version.name):
            _unpack(run, version, data)
            return
        if import_records(run, version, data):
            return
        _store(run, _parse(run, version, data))
        prepare_in_job(run, version.domain.language)
        sync_index(version.domain, adding=version, progress=run.report)
    _publish(run)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        with needing_models():
            yield
    except UnreadableFile as error:
        raise Failure(REASONS[error.code], detail=error.detail) from error


def _locked(run: Run) -> Version:
    """The job's version as it is now, with other changes to its domain held off."""
    if domain := Domain.objects.filter(jobs=run.job_id).first():
        domain.lock()
    run.update()
    return Version.objects.select_related("domain", "document").get(job=run.job_id)


def _drop_if_redundant(run: Run, version: Version) -> bool:
    current = Version.objects.current().filter(domain=version.domain)
    if twin := current.filter(sha256=version.sha256).first():
        if version.document_id not in (None, twin.document_id):
            raise Failure(TWIN, name=twin.name)
        run.update(result=_summary(twin))
        run.finish(UNCHANGED, name=twin.name)
    elif current.filter(document=version.document, pk__gt=version.pk).exists():
        run.finish(OVERTAKEN)
    else:
        return False
    version.delete()
    return True


def _fetch(run: Run, version: Version) -> None:
    name, data = download(version.address, run)
    with transaction.atomic():
        keep_download(_locked(run), name, data)


def _unpack(run: Run, version: Version, data: bytes) -> None:
    if version.document_id:
        raise Failure(ARCHIVE_REPLACES)
    files = read_archive(data, version.domain.language)
    with transaction.atomic():
        queue_members(run, _locked(run), files)


def _parse(run: Run, version: Version, data: bytes) -> ParsedDocument:
    name, language = PurePosixPath(version.name).name, version.domain.language
    return capped(parse_document, data, name, language, progress=run.report)


@transaction.atomic
def _store(run: Run, parsed: ParsedDocument) -> None:
    version = _locked(run)
    version.title, version.stamp = parsed.title, uuid.uuid4()
    version.unread_pages = list(parsed.unread_pages)
    version.foreign_language = parsed.foreign_language
    if version.address and version.name.endswith(".html"):
        version.name = clean_name(f"{parsed.title.replace('/', '_')}.html")
    version.save(update_fields=["name", "title", "stamp", "unread_pages", "foreign_language"])
    store_passages(version, parsed.passages)


@transaction.atomic
def _publish(run: Run) -> None:
    version = _locked(run)
    if _drop_if_redundant(run, version):
        return
    document = version.document or Document(domain=version.domain)
    name, summary = _free_name(document, version.name), _summary(version)
    note = REPLACED if document.pk else ADDED if name == version.name else ADDED_BESIDE
    run.update(result=summary)
    corrections = Correction.objects.filter(version__document=document.pk, version__is_current=True)
    lost = corrections.count() - version.corrections.count() if document.pk else 0
    run.finish(
        REPLACED_UNCORRECTED if lost else note, count=summary["passages"], name=name, lost=lost
    )
    document.name = version.name = name
    document.save()
    for former in document.versions.filter(is_current=True):
        follow_replacement(former, version)
        former.delete()
        send_on_commit(SYNC_TASK, version.domain_id)
    version.document, version.is_current, version.job = document, True, None
    version.save()
    if not document.superseded_by_id:
        adopt_orphans(version)


def _summary(version: Version) -> dict[str, Any]:
    return {"type": "document", "passages": version.passages.count(), **version.faults}


def _free_name(document: Document, wanted: str) -> str:
    taken = set(document.domain.documents.exclude(pk=document.pk).values_list("name", flat=True))
    path = PurePosixPath(wanted)
    numbered = (str(path.with_stem(f"{path.stem} ({number})")) for number in count(2))
    return wanted if wanted not in taken else next(n for n in numbered if n not in taken)
