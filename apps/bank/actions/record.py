"""The one way that an entry is written: checked, numbered, kept in its history and indexed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import transaction
from django.utils import timezone

from apps.accounts.models import Visitor
from apps.bank.models import Entry, Revision, Status, Wording
from apps.bank.wording import (
    clean_answer,
    clean_english,
    clean_question,
    clean_similar,
    digest,
    key_of,
    refusal,
    spelling,
)
from apps.domains.models import Domain
from apps.jobs.broker import send_on_commit

INDEX_TASK = "sync_bank"
# Askers and other editors get their turn at the database between transactions of this many entries.
CHUNK = 100

T = TypeVar("T")


@contextmanager
def changing(domain: Domain) -> Iterator[None]:
    """A transaction in which nobody else changes the domain's entries or documents."""
    with transaction.atomic():
        domain.lock()
        yield
        send_on_commit(INDEX_TASK, domain.pk)


def chunks(items: Sequence[T]) -> list[Sequence[T]]:
    return [items[at : at + CHUNK] for at in range(0, len(items), CHUNK)]


def record(entry: Entry, action: Revision.Action, by: Visitor | None = None) -> Entry:
    """Call it inside `changing`. Raises `ValidationError` before anything is written."""
    clean(entry)
    rivals = entry.domain.entries.published().filter(key=entry.key).exclude(pk=entry.pk)
    if entry.status == Status.PUBLISHED and rivals.exists():
        raise refusal("question", "taken")
    if entry.pk:
        Wording.objects.filter(entry=entry).delete()
    _advance(entry, by)
    entry.save()
    _keep([entry], action, by)
    return entry


def record_new(entries: Sequence[Entry], by: Visitor | None) -> None:
    """`record` for many at once, which the caller has cleaned and found not to be taken."""
    for entry in entries:
        _advance(entry, by)
    _keep(Entry.objects.bulk_create(entries), Revision.Action.CREATED, by)


def _advance(entry: Entry, by: Visitor | None) -> None:
    if entry.status == Status.PUBLISHED:
        entry.doubt = entry.former_evidence = ""
    entry.is_reviewed |= by is not None
    entry.revision += 1
    entry.updated_at = timezone.now()


def _keep(entries: Sequence[Entry], action: Revision.Action, by: Visitor | None) -> None:
    author = {"author_id": by.pk, "author_name": by.get_username()} if by else {}
    Revision.objects.bulk_create(
        Revision(entry=entry, number=entry.revision, action=action, **author, **entry.content())
        for entry in entries
    )
    Wording.objects.bulk_create(
        Wording(domain_id=entry.domain_id, entry=entry, key=digest(spelled))
        for entry in entries
        if entry.status == Status.PUBLISHED
        for spelled in entry.spellings.split("\n")
    )


def clean(entry: Entry) -> None:
    language = entry.domain.language
    entry.question = clean_question(entry.question)
    entry.similar = "\n".join(clean_similar(entry.question, entry.similar_questions, language))
    entry.answer = clean_answer(entry.answer)
    english = clean_english(entry.english_question, entry.english_answer)
    entry.english_question, entry.english_answer = english
    wordings = [*entry.wordings, *filter(None, english[:1])]
    entry.spellings = "\n".join(dict.fromkeys(spelling(wording, language) for wording in wordings))
    entry.key = key_of(entry.question, language)
    entry.first_key = entry.first_key or entry.key
