"""Closing a group in the inbox, such that the next person to ask gets the answer."""

from collections.abc import Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from apps.accounts.models import Visitor
from apps.bank.actions.edit import Change, add, edit
from apps.bank.actions.record import changing
from apps.bank.models import Entry, Origin, Status, Topic
from apps.bank.wording import MAX_SIMILAR, refusal, spelling


def answer_topic(topic: Topic, change: Change, by: Visitor) -> Entry:
    with changing(topic.domain):
        entry = add(topic.domain, replace(change, status=Status.PUBLISHED), by, Origin.INBOX)
        return _close(topic, entry, entry.wordings, by)


def attach_topic(topic: Topic, pk: int, seen: int, change: Change, by: Visitor) -> Entry:
    """The entry gains `change.similar` and, if `change` has one, a corrected answer."""
    with changing(topic.domain):
        known = topic.domain.entries.filter(pk=pk).first()
        wordings = change.similar or []
        similar = [*(known.similar_questions if known else []), *wordings]
        fuller = replace(change, similar=similar, status=Status.PUBLISHED)
        return _close(topic, edit(topic.domain, pk, seen, fuller, by), wordings, by)


def dismiss_topic(topic: Topic) -> None:
    """If it is asked again, it comes back as a new group."""
    Topic.objects.filter(pk=topic.pk).update(is_open=False)


def _close(topic: Topic, entry: Entry, wordings: Sequence[str], by: Visitor) -> Entry:
    if not Topic.objects.filter(pk=topic.pk, is_open=True).update(is_open=False, entry=entry):
        raise ValidationError(_("Another editor has already dealt with this question."))
    _take_over(entry, wordings, by)
    return entry


def _take_over(entry: Entry, wordings: Sequence[str], by: Visitor) -> None:
    """An entry that gave the disliked answer must stop answering to these wordings."""
    domain = entry.domain
    taken = {spelling(wording, domain.language) for wording in wordings[: MAX_SIMILAR + 1]}
    having = Q(pk=None)
    for spelled in taken:
        having |= Q(spellings__contains=spelled)
    for other in domain.entries.published().filter(having).exclude(pk=entry.pk):
        question, *similar = other.spellings.split("\n")
        if question in taken:
            raise refusal("question", "taken")
        # The last spelling may be that of its English question.
        kept = [q for q, s in zip(other.similar_questions, similar, strict=False) if s not in taken]
        edit(domain, other.pk, other.revision, Change(similar=kept), by)
