"""What happens to an entry when what it rests on changes. Call these inside `changing`."""

from apps.accounts.models import Visitor
from apps.bank.actions.record import record
from apps.bank.models import Doubt, Entry, Revision, Status
from apps.documents.models import Passage


def return_to_review(
    entry: Entry,
    doubt: Doubt,
    evidence: str = "",
    passage: Passage | None = None,
    by: Visitor | None = None,
) -> None:
    """It stops being served. `evidence` is what now stands in the old one's place, if anything.

    A rejected entry stays rejected, but no longer keeps a new answer to its question away.
    """
    entry.former_evidence = entry.former_evidence or entry.evidence
    if entry.status == Status.PUBLISHED:
        entry.status = Status.DRAFT
    restored = bool(evidence) and evidence == entry.former_evidence
    entry.doubt = "" if restored else doubt
    if restored:
        entry.former_evidence = ""
    rest_on(entry, evidence, passage)
    record(entry, Revision.Action.RELINKED if restored else Revision.Action.RETURNED, by)


def rest_on(entry: Entry, evidence: str, passage: Passage | None) -> None:
    """Keeps the short answer highlighted if the new evidence still has it. Does not save."""
    if evidence != entry.evidence:
        short = entry.short_answer if entry.short_answer in evidence else ""
        entry.highlight_start = evidence.index(short)
        entry.highlight_end = entry.highlight_start + len(short)
    entry.evidence, entry.passage = evidence, passage
    if passage:
        entry.document = passage.version.name
