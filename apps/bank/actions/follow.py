"""Entries follow their evidence through a change of documents, in that change's transaction."""

from apps.bank.actions.record import changing
from apps.bank.actions.return_to_review import rest_on, return_to_review
from apps.bank.alignment import Alignment
from apps.bank.models import Doubt, Entry, Origin
from apps.documents.models import Document, Passage, Version
from wenqu.packs import Pack

LINK = ["passage", "document", "evidence", "highlight_start", "highlight_end"]


def follow_replacement(old: Version, new: Version) -> None:
    """Call it before the old version is deleted."""
    _follow(old, new, Doubt.CHANGED, Doubt.DELETED)


def follow_successor(old: Version, new: Version) -> None:
    _follow(old, new, Doubt.SUPERSEDED, Doubt.SUPERSEDED)


def forget_document(document: Document) -> None:
    with changing(document.domain):
        for entry in list(document.domain.entries.filter(passage__version__document=document)):
            return_to_review(entry, Doubt.DELETED)


def adopt_orphans(version: Version) -> None:
    """Entries that name this document, but came before it or lost it, find their passage again."""
    orphans = list(version.domain.entries.filter(passage=None, document=version.name))
    if not orphans:
        return
    passages = list(version.passages.order_by("position"))
    with changing(version.domain):
        for entry in orphans:
            evidence = entry.evidence or entry.former_evidence
            home = next((p for p in passages if evidence and evidence in p.text), None)
            if home and entry.evidence:
                _relink(entry, evidence, home)
            elif home:
                return_to_review(entry, Doubt(entry.doubt), evidence, home)
            elif entry.evidence and entry.origin == Origin.PASSAGE:
                return_to_review(entry, Doubt.DELETED)


def _follow(old: Version, new: Version, changed: Doubt, gone: Doubt) -> None:
    entries = list(old.domain.entries.filter(passage__version=old))
    if not entries:
        return
    before = {passage.pk: passage for passage in old.passages.order_by("position")}
    after = list(new.passages.order_by("position"))
    alignment = Alignment(list(before.values()), after, Pack(old.domain.language))
    with changing(old.domain):
        for entry in entries:
            fate = alignment.fate(before[entry.passage_id or 0], entry.evidence)
            if fate.passage and fate.is_same:
                _relink(entry, fate.evidence, fate.passage)
            else:
                doubt = changed if fate.passage else gone
                return_to_review(entry, doubt, fate.evidence, fate.passage)


def _relink(entry: Entry, evidence: str, passage: Passage) -> None:
    """Nothing that an editor judged has changed, so this is no revision."""
    rest_on(entry, evidence, passage)
    entry.save(update_fields=LINK)
