"""What an editor does to entries. `seen` is the revision that was on their screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils.translation import gettext as _

from apps.accounts.models import Visitor
from apps.bank.actions.record import changing, chunks, clean, record
from apps.bank.models import Entry, Origin, Revision, Status
from apps.bank.wording import storable
from apps.domains.models import Domain

Action = Revision.Action

MOVES = {
    Status.PUBLISHED: Action.PUBLISHED,
    Status.REJECTED: Action.REJECTED,
    Status.DRAFT: Action.WITHDRAWN,
}
# Undoing one of these would serve an answer whose evidence is gone, or leave nothing.
FINAL = (Action.CREATED, Action.RETURNED, Action.RELINKED)


class Conflict(Exception):
    """The entry has changed since the editor saw it. `entry` is as it stands now."""

    def __init__(self, entry: Entry) -> None:
        name = entry.revisions.get(number=entry.revision).author_name
        super().__init__(
            _("%(name)s changed this entry in the meantime, so your change was not saved.")
            % {"name": name or _("The system")}
        )
        self.entry = entry


@dataclass(frozen=True)
class Change:
    """What is left as `None` stays as it is."""

    question: str | None = None
    answer: str | None = None
    similar: Sequence[str] | None = None
    status: str | None = None
    english_question: str | None = None
    english_answer: str | None = None

    def apply(self, entry: Entry) -> None:
        """An English answer that is given vouches for the answer, unless only that has changed."""
        answer = entry.answer if self.answer is None else storable(self.answer)
        english = storable(self.english_answer or "")
        if english and (english != entry.english_answer or answer == entry.answer):
            entry.english_of = answer
        similar = None if self.similar is None else "\n".join(self.similar)
        for name, value in (vars(self) | {"similar": similar}).items():
            if value is not None:
                setattr(entry, name, value)


@dataclass
class Outcome:
    """Of a change to many entries, each of which succeeds or fails alone."""

    changed: list[Entry] = field(default_factory=list)
    refused: dict[int, str] = field(default_factory=dict)


def add(domain: Domain, change: Change, by: Visitor, origin: Origin = Origin.MANUAL) -> Entry:
    entry = Entry(domain=domain, origin=origin)
    change.apply(entry)
    with changing(domain):
        return record(entry, Action.CREATED, by)


def edit(domain: Domain, pk: int, seen: int, change: Change, by: Visitor) -> Entry:
    with changing(domain):
        return _edit(_as_seen(domain, pk, seen), change, by)


def undo(domain: Domain, pk: int, seen: int, by: Visitor) -> Entry:
    """Takes back the latest change that still stands; again, the one before it."""
    with changing(domain):
        return _undo(_as_seen(domain, pk, seen), by)


def move_all(
    domain: Domain, seen: Mapping[int, int], status: str | None, by: Visitor | None
) -> Outcome:
    """Gives each entry the status or, with none, undoes its latest change."""
    outcome = Outcome()
    for chunk in chunks(list(seen.items())):
        with changing(domain):
            for pk, revision in chunk:
                try:
                    entry = _as_seen(domain, pk, revision)
                    entry = _edit(entry, Change(status=status), by) if status else _undo(entry, by)
                    outcome.changed += [entry] if entry.revision != revision else []
                except ValidationError as error:
                    outcome.refused[pk] = error.messages[0]
                except (Conflict, Http404) as error:
                    outcome.refused[pk] = str(error)
    return outcome


def publish_unreviewed(domain: Domain) -> int:
    """The most confident first, so that of two drafts with one question the better is served."""
    drafts = domain.entries.unreviewed().by_confidence().values_list("pk", "revision")
    return len(move_all(domain, dict(drafts), Status.PUBLISHED, None).changed)


def _as_seen(domain: Domain, pk: int, seen: int) -> Entry:
    entry = domain.entries.filter(pk=pk).first()
    if entry is None:
        raise Http404(_("There is no such entry."))
    if entry.revision != seen:
        raise Conflict(entry)
    return entry


def _edit(entry: Entry, change: Change, by: Visitor | None) -> Entry:
    before = entry.content()
    change.apply(entry)
    clean(entry)
    if entry.content() == before:
        return entry
    moved = entry.status != before["status"]
    return record(entry, MOVES[Status(entry.status)] if moved else Action.EDITED, by)


def _undo(entry: Entry, by: Visitor | None) -> Entry:
    standing = entry.revisions.filter(is_undone=False).exclude(action=Action.UNDONE)
    latest = standing.latest("number")
    if latest.action in FINAL:
        raise ValidationError(_("There is nothing to undo."), code="nothing_to_undo")
    for name, value in entry.revisions.get(number=latest.number - 1).content().items():
        setattr(entry, name, value)
    record(entry, Action.UNDONE, by)
    standing.filter(pk=latest.pk).update(is_undone=True)
    return entry
