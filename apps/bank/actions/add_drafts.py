"""Generated questions become drafts, unless the bank has them or has turned them down."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db.models import Q

from apps.bank.actions.record import changing, record
from apps.bank.actions.return_to_review import return_to_review
from apps.bank.models import Doubt, Entry, Origin, Revision, Status
from apps.bank.wording import key_of, spelling
from apps.documents.models import Passage
from apps.domains.models import Domain
from wenqu.answering.library import Span


@dataclass(frozen=True)
class Proposal:
    """`highlight` is the short answer's place in `evidence`, which needs no passage."""

    question: str
    answer: str
    origin: Origin
    evidence: str
    highlight: Span = (0, 0)
    similar: tuple[str, ...] = ()
    confidence: float | None = None
    passage: Passage | None = None
    document: str = ""


@dataclass(frozen=True)
class Placed:
    """The entry that a proposal became, or that already stood for it."""

    proposal: Proposal
    entry: Entry
    is_new: bool


def find_twins(domain: Domain, proposals: Sequence[Proposal]) -> dict[Proposal, int]:
    """For each proposal, the entry that gives its answer or evidence and asks it in other words.

    This runs a model, so call it before the transaction that `add_drafts` is part of.
    """
    from wenqu.questions.grouping import find_same

    alike = Q(answer__in={p.answer for p in proposals})
    alike |= Q(evidence__in={p.evidence for p in proposals} - {""})
    # By an answer or an evidence, the questions that its entries have or once had.
    rivals: dict[str, dict[str, int]] = defaultdict(dict)
    for entry in domain.entries.filter(alike).order_by("pk").prefetch_related("revisions"):
        asked = {revision.question: entry.pk for revision in entry.revisions.all()}
        rivals[entry.answer] |= asked
        if entry.evidence and not entry.doubt:
            rivals[entry.evidence] |= asked
    twins = {}
    for proposal in proposals:
        questions = rivals[proposal.evidence] | rivals[proposal.answer]
        if same := find_same(proposal.question, list(questions), domain.language):
            twins[proposal] = questions[same]
    return twins


def add_drafts(
    domain: Domain, proposals: Iterable[Proposal], twins: dict[Proposal, int] | None = None
) -> list[Placed]:
    """Adding the same proposals again changes nothing. One that is no question is left out."""
    placed = []
    with changing(domain):
        for proposal in proposals:
            twin = domain.entries.filter(pk=(twins or {}).get(proposal, 0))
            with suppress(ValidationError):
                if entry := _namesake(domain, proposal) or twin.first():
                    placed.append(Placed(proposal, _absorb(entry, proposal), is_new=False))
                else:
                    placed.append(Placed(proposal, _create(domain, proposal), is_new=True))
    return placed


def _namesake(domain: Domain, proposal: Proposal) -> Entry | None:
    """An entry whose evidence has changed does not stand in the way of the new answer."""
    spelled = spelling(proposal.question, domain.language)
    key = key_of(proposal.question, domain.language)
    for entry in domain.entries.filter(Q(first_key=key) | Q(spellings__contains=spelled)):
        asks_it = entry.first_key == key or spelled in entry.spellings.split("\n")
        unchanged = entry.answer == proposal.answer or entry.former_evidence == proposal.evidence
        if asks_it and (unchanged or not entry.doubt):
            return entry
    return None


def _absorb(entry: Entry, proposal: Proposal) -> Entry:
    if entry.doubt and entry.former_evidence == proposal.evidence:
        return_to_review(entry, Doubt(entry.doubt), proposal.evidence, proposal.passage)
    untouched = entry.status == Status.DRAFT and not entry.is_reviewed
    if untouched and entry.answer == proposal.answer:
        known = entry.spellings.split("\n")
        offered = (proposal.question, *proposal.similar)
        if new := [q for q in offered if spelling(q, entry.domain.language) not in known]:
            entry.similar = "\n".join([*entry.similar_questions, *new])
            record(entry, Revision.Action.MERGED)
    return entry


def _create(domain: Domain, proposal: Proposal) -> Entry:
    entry = Entry(
        domain=domain,
        question=proposal.question,
        similar="\n".join(proposal.similar),
        answer=proposal.answer,
        origin=proposal.origin,
        confidence=proposal.confidence,
        evidence=proposal.evidence,
        highlight_start=proposal.highlight[0],
        highlight_end=proposal.highlight[1],
        passage=proposal.passage,
        document=proposal.document,
    )
    return record(entry, Revision.Action.CREATED)
