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
from apps.documents.actions.import_records import import_records
from apps.documents.indexing import SYNC_TASK, needing_models, sync_index
from apps.documents.models import Document, Passage, Version
from apps.documents.reasons import REASONS
from apps.domains.models import Domain
from apps.jobs.broker import send_on_commit
from apps.jobs.running import Failure, Run
from wenqu.parsing import ParsedDocument, UnreadableFile, parse_document

ADDED = gettext_noop("Added. Passages: %(count)s.")
ADDED_BESIDE = gettext_noop("That name is taken, so it was added as “%(name)s”.")
REPLACED = gettext_noop("Replaced. Passages: %(count)s.")
UNCHANGED = gettext_noop("Already here as “%(name)s”, so nothing was added.")
TWIN = gettext_noop("It is the same file as “%(name)s”, so nothing was replaced.")
OVERTAKEN = gettext_noop("A later upload has already replaced this document.")


def ingest(run: Run) -> None:
    with transaction.atomic():
        version = _locked(run)
        if _drop_if_redundant(run, version):
            return
    with version.file.open("rb") as file:
        data = file.read()
    with _explained():
        if import_records(run, version, data):
            return
        _store(run, _parse(version, data))
        sync_index(version.domain, adding=version, progress=run.report)
    _publish(run)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        with needing_models():
            yield
    except UnreadableFile as error:
        raise Failure(REASONS[error.code]) from error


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


def _parse(version: Version, data: bytes) -> ParsedDocument:
    return parse_document(data, PurePosixPath(version.name).name, version.domain.language)


@transaction.atomic
def _store(run: Run, parsed: ParsedDocument) -> None:
    version = _locked(run)
    version.title, version.stamp = parsed.title, uuid.uuid4()
    version.unread_pages = list(parsed.unread_pages)
    version.save(update_fields=["title", "stamp", "unread_pages"])
    version.passages.all().delete()
    rows = (
        Passage(
            version=version,
            position=position,
            text=passage.text,
            heading=passage.heading,
            clause=passage.clause,
            page=passage.page,
            is_row=passage.is_row,
        )
        for position, passage in enumerate(parsed.passages, 1)
    )
    Passage.objects.bulk_create(rows, batch_size=500)


@transaction.atomic
def _publish(run: Run) -> None:
    version = _locked(run)
    if _drop_if_redundant(run, version):
        return
    document = version.document or Document(domain=version.domain)
    name, summary = _free_name(document, version.name), _summary(version)
    note = REPLACED if document.pk else ADDED if name == version.name else ADDED_BESIDE
    run.update(result=summary)
    run.finish(note, count=summary["passages"], name=name)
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
    unread = {"unread_pages": version.unread_pages} if version.unread_pages else {}
    return {"type": "document", "passages": version.passages.count(), **unread}


def _free_name(document: Document, wanted: str) -> str:
    taken = set(document.domain.documents.exclude(pk=document.pk).values_list("name", flat=True))
    path = PurePosixPath(wanted)
    numbered = (str(path.with_stem(f"{path.stem} ({number})")) for number in count(2))
    return wanted if wanted not in taken else next(n for n in numbered if n not in taken)
