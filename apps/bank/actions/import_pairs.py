"""Pairs from a sheet become entries. Importing the same pairs again changes nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from apps.accounts.models import Visitor
from apps.bank.actions.record import clean, record, record_new
from apps.bank.actions.return_to_review import rest_on
from apps.bank.models import Doubt, Entry, Origin, Revision, Status
from apps.bank.wording import MAX_SIMILAR, storable
from apps.documents.models import Passage
from apps.domains.models import Domain
from wenqu.sheets.faq import Pair


@dataclass
class Importer:
    domain: Domain
    by: Visitor | None
    refused: list[tuple[str, str]] = field(default_factory=list)
    saved: set[int] = field(default_factory=set)
    new: int = 0
    updated: int = 0

    def gather(self, pairs: Sequence[Pair]) -> list[tuple[Pair, Entry]]:
        """Rows with one answer become one entry, except in an export, where a row is an entry."""
        rows = []
        answers: dict[tuple[str, str], str] = {}
        by_answer: dict[tuple[str, str], Entry] = {}
        for pair in pairs:
            if (entry := self._entry(pair)) is None:
                continue
            first = by_answer.get((entry.answer, entry.status))
            if pair.origin:
                rows.append((pair, entry))
            elif answers.setdefault((entry.key, entry.status), entry.answer) != entry.answer:
                self.refused.append((pair.place, "repeated"))
            elif first and _can_join(entry, first):
                first.similar = "\n".join([*first.similar_questions, *entry.wordings])
                _take_english(first, entry)
            else:
                by_answer[entry.answer, entry.status] = entry
                rows.append((pair, entry))
        return rows

    def save(self, rows: Sequence[tuple[Pair, Entry]]) -> None:
        namesakes = defaultdict(list)
        for entry in self.domain.entries.filter(key__in=[given.key for _, given in rows]):
            namesakes[entry.key].append(entry)
        added: list[Entry] = []
        for pair, given in rows:
            free = [entry for entry in namesakes[given.key] if entry.pk not in self.saved]
            known = max(free, key=lambda entry: _likeness(entry, given), default=None)
            if known and _is_outdated(given, known):
                self.refused.append((pair.place, "outdated"))
            elif known:
                self._update(known, given, pair)
            elif _is_taken(_linked(given), [*namesakes[given.key], *added]):
                self.refused.append((pair.place, "taken"))
            else:
                added.append(given)
        record_new(added, self.by)
        self.saved.update(entry.pk for entry in added)
        self.new += len(added)

    def _entry(self, pair: Pair) -> Entry | None:
        entry = Entry(
            domain=self.domain,
            question=pair.question,
            similar="\n".join(pair.similar),
            answer=pair.answer,
            status=pair.status or Status.PUBLISHED,
            origin=pair.origin if pair.origin in Origin.values else Origin.IMPORT,
            document=storable(pair.document)[:255],
            evidence=storable(pair.evidence),
            english_question=pair.english_question,
            english_answer=pair.english_answer,
            english_of=storable(pair.english_answer and (pair.english_of or pair.answer)),
            is_reviewed=True,
        )
        try:
            clean(entry)
        except ValidationError as error:
            self._refuse(pair, error)
            return None
        return entry

    def _update(self, entry: Entry, given: Entry, pair: Pair) -> None:
        before = entry.content()
        # A sheet made elsewhere does not know the wordings that editors have added here.
        kept = [] if pair.origin else entry.similar_questions
        entry.similar = "\n".join([*kept, *given.similar_questions])
        # An old export must not put back an answer whose evidence has changed since.
        if not entry.doubt or entry.answer != given.answer:
            entry.status = given.status
        entry.question, entry.answer = given.question, given.answer
        _take_english(entry, given)
        try:
            clean(entry)
            if entry.content() != before:
                entry.is_reviewed = True
                record(entry, Revision.Action.IMPORTED, self.by)
                self.updated += 1
            self.saved.add(entry.pk)
        except ValidationError as error:
            self._refuse(pair, error)

    def _refuse(self, pair: Pair, error: ValidationError) -> None:
        ((problem, *_others),) = error.error_dict.values()
        self.refused.append((pair.place, problem.code or ""))


def _can_join(entry: Entry, first: Entry) -> bool:
    """An entry has room for one English version."""
    versions = {(e.english_question, e.english_answer) for e in (entry, first) if e.english_answer}
    return len(versions) < 2 and len(first.similar_questions + entry.wordings) <= MAX_SIMILAR


def _take_english(entry: Entry, given: Entry) -> None:
    """A sheet removes no English version, and vouches only for an English answer that is new."""
    if given.english_answer:
        if given.english_answer != entry.english_answer:
            entry.english_of = given.english_of
        entry.english_question, entry.english_answer = given.english_question, given.english_answer


def _likeness(entry: Entry, given: Entry) -> tuple[bool, bool, bool]:
    return entry.status == given.status, entry.answer == given.answer, not entry.doubt


def _is_outdated(given: Entry, entry: Entry) -> bool:
    """It has the answer and evidence from before a change, which an editor has since corrected."""
    if given.answer == entry.answer or given.evidence in ("", entry.evidence):
        return False
    return entry.revisions.filter(action=Revision.Action.RETURNED, answer=given.answer).exists()


def _is_taken(entry: Entry, others: Sequence[Entry]) -> bool:
    same = (other for other in others if other.key == entry.key)
    return entry.status == Status.PUBLISHED and any(o.status == entry.status for o in same)


def _linked(entry: Entry) -> Entry:
    """Generated evidence is verbatim, so if its document lacks it, the document has changed."""
    if not (entry.evidence and entry.document):
        return entry
    passages = Passage.objects.citable(entry.domain).filter(version__name=entry.document)
    candidates = passages.filter(text__contains=entry.evidence).select_related("version")
    if home := next((p for p in candidates if entry.evidence in p.text), None):
        rest_on(entry, entry.evidence, home)
    elif entry.origin == Origin.PASSAGE and passages.exists():
        entry.doubt, entry.former_evidence, entry.evidence = Doubt.DELETED, entry.evidence, ""
        if entry.status == Status.PUBLISHED:
            entry.status = Status.DRAFT
    return entry
