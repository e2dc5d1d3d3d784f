"""An editor's corrections to how a document was read."""

import re
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db.models import F, Max
from django.utils.translation import gettext as _

from apps.bank.actions.follow import LINK
from apps.bank.actions.record import changing
from apps.bank.actions.return_to_review import rest_on, return_to_review
from apps.bank.alignment import Alignment
from apps.bank.models import Doubt, Entry
from apps.documents.indexing import SYNC_TASK
from apps.documents.library import as_parsed
from apps.documents.models import Correction, Passage, PassageQuerySet, Version
from apps.jobs.broker import send_on_commit
from wenqu.packs import Pack
from wenqu.parsing.conventions import conventions
from wenqu.parsing.formats.characters import clean
from wenqu.parsing.references import anchor

# On a line of its own, it divides a passage in two.
SPLIT_MARK = "-8<-"
MOST_PARTS = 50


def edit(passage: Passage, text: str, heading: str, clause: str) -> Passage:
    """Each of these takes the passage as the editor saw it, and gives the first that results."""
    parts = list(filter(None, map(_tidied, re.split(rf"(?m)^\s*{SPLIT_MARK}\s*$", text))))
    if not parts:
        raise ValidationError(_("A passage needs text. To leave it out, disable it."))
    if len(parts) > MOST_PARTS:
        raise ValidationError(_("Split a passage into fewer parts at a time."))
    with _correcting(passage) as old:
        new = [_changed(old, text=parts[0], heading=clean(heading), clause=clean(clause))]
        for part in parts[1:]:
            label = _label(part, old.version) or new[-1].clause
            new.append(_changed(new[0], text=part, clause=label, figures=[]))
        return old if [old.content()] == [p.content() for p in new] else _replace([old], new)


def merge(passage: Passage) -> Passage:
    """With the passage after it."""
    with _correcting(passage) as first:
        second = _all(first.version).filter(position__gt=first.position).first()
        if second is None or second.is_disabled != first.is_disabled:
            raise ValidationError(_("The next passage must exist, and be enabled if this one is."))
        rules = conventions(first.version.domain.language)
        is_apart = rules.closed.search(first.text) or rules.opens_block(second.text)
        both = _changed(
            first,
            text=("\n".join if is_apart or first.is_row else rules.join)([first.text, second.text]),
            is_row=first.is_row and second.is_row,
            is_ocr=first.is_ocr or second.is_ocr,
            notes=first.notes or second.notes,
            formulas=first.formulas + second.formulas,
            figures=first.figures + second.figures,
        )
        return _replace([first, second], [both])


def set_disabled(passage: Passage, is_disabled: bool) -> Passage:
    with _correcting(passage) as old:
        return _replace([old], [_changed(old, is_disabled=is_disabled)])


def undo(passage: Passage) -> Passage:
    """Brings back what was read, for it and for all that it was split from or merged with."""
    with _correcting(passage) as current:
        if not (correction := current.correction):
            return current
        run = list(_all(current.version).filter(correction=correction))
        return _replace(run, [Passage(**content) for content in correction.before])


@contextmanager
def _correcting(seen: Passage) -> Iterator[Passage]:
    domain = seen.version.domain
    with changing(domain):
        current = Passage.with_disabled.citable(domain).filter(pk=seen.pk).first()
        if current is None or current.digest != seen.digest:
            raise changed_meanwhile()
        yield current
        Version.objects.filter(pk=seen.version_id).update(stamp=uuid.uuid4())
        send_on_commit(SYNC_TASK, domain.pk)


def changed_meanwhile() -> ValidationError:
    return ValidationError(_("Someone has changed this passage meanwhile. Check it and try again."))


def _all(version: Version) -> PassageQuerySet:
    return Passage.with_disabled.filter(version=version).order_by("position")


def _changed(passage: Passage, **changes: object) -> Passage:
    return Passage(**passage.content() | changes)


def _tidied(text: str) -> str:
    return "\n".join(filter(None, map(clean, text.splitlines())))


def _label(text: str, version: Version) -> str:
    rules = conventions(version.domain.language)
    found = rules.article.match(text) or rules.decimal.match(text)
    return rules.label(found["label"]) if found else ""


def _replace(old: Sequence[Passage], new: Sequence[Passage]) -> Passage:
    """The new passages take over the old ones' ids as far as these go, so links keep working."""
    version, start = old[0].version, old[0].position
    correction, entries = _correction(old), list(Entry.objects.filter(passage__in=old))
    _make_room(version, old[-1].position, start + len(new) - 1 - old[-1].position)
    Passage.with_disabled.filter(pk__in=[p.pk for p in old[len(new) :]]).delete()
    rules = conventions(version.domain.language)
    for index, passage in enumerate(new):
        passage.pk = old[index].pk if index < len(old) else None
        passage.version, passage.position, passage.correction = version, start + index, correction
        passage.anchor = anchor(as_parsed(passage), rules)
        passage.save()
    if [p.content() for p in _all(version).filter(correction=correction)] == correction.before:
        correction.delete()
    _follow(entries, old, [passage for passage in new if not passage.is_disabled])
    return new[0]


def _correction(old: Sequence[Passage]) -> Correction:
    """One for all of them, holding what each was read as."""
    sources = list(dict.fromkeys(passage.correction or passage for passage in old))
    before = [
        c for s in sources for c in (s.before if isinstance(s, Correction) else [s.content()])
    ]
    earlier = [source.pk for source in sources if isinstance(source, Correction)]
    correction = Correction.objects.create(version=old[0].version, before=before)
    Passage.with_disabled.filter(correction__in=earlier).update(correction=correction)
    Correction.objects.filter(pk__in=earlier).delete()
    return correction


def _make_room(version: Version, after: int, places: int) -> None:
    if places > 0:
        # By way of free positions, since the database checks each row's as it is moved.
        beyond = _all(version).aggregate(last=Max("position"))["last"] + places
        later = Passage.with_disabled.filter(version=version, position__gt=after)
        later.update(position=F("position") + beyond)
        later.update(position=F("position") - beyond + places)


def _follow(entries: list[Entry], old: Sequence[Passage], new: Sequence[Passage]) -> None:
    """An entry whose evidence now reads otherwise returns to review."""
    if not entries:
        return
    before = {passage.pk: passage for passage in old}
    alignment = Alignment(old, new, Pack(old[0].version.domain.language))
    for entry in entries:
        fate = alignment.fate(before[entry.passage_id or 0], entry.evidence)
        if fate.passage and fate.is_same:
            rest_on(entry, fate.evidence, fate.passage)
            entry.save(update_fields=LINK)
        else:
            doubt = Doubt.CHANGED if fate.passage else Doubt.DELETED
            return_to_review(entry, doubt, fate.evidence, fate.passage)
