"""Answering with what an editor published."""

from collections.abc import Mapping

from wenqu.answering.library import Bank, Entry
from wenqu.answering.reply import Citation, Outcome, Part, Record, Reply
from wenqu.answering.scope import Scope
from wenqu.packs import Pack
from wenqu.questions.matcher import Matcher, bare
from wenqu.reading.odds import probability
from wenqu.runtime.model import on_all_cores

SHORTLIST = 6
SUGGESTIONS = 3
# A cosine, below which an entry is about something else.
RELATED = 0.35


def related_entries(question: str, scope: Scope, bank: Bank, pack: Pack) -> dict[Entry, float]:
    """With their cosines, best first, and without those whose documents the question rules out."""
    if worded := [entry for entry in bank.worded_as(question) if is_in(scope, entry, pack)]:
        # An entry's own question counts for more than another's similar one.
        asked = bare(question, pack)
        return {min(worded, key=lambda e: (bare(e.question, pack) != asked, e.id)): 1.0}
    hits = [hit for hit in bank.index.search(question, SHORTLIST) if hit.meaning >= RELATED]
    stored = {entry.id: entry for entry in bank.entries([hit.id for hit in hits])} if hits else {}
    found = {stored[hit.id]: hit.meaning for hit in hits if hit.id in stored}
    return {entry: cosine for entry, cosine in found.items() if is_in(scope, entry, pack)}


def is_in(scope: Scope, entry: Entry, pack: Pack) -> bool:
    return not entry.source or scope.admits(entry.source, pack)


def answer_from_bank(question: str, related: Mapping[Entry, float], pack: Pack) -> Reply | None:
    asked, matcher = bare(question, pack), Matcher(pack)
    for entry in related:
        if asked in (bare(wording, pack) for wording in (entry.question, *entry.similar)):
            return served(entry, 1.0)
    near = pack.rules("matching")["near"]
    entries = [entry for entry, cosine in related.items() if cosine >= near]
    odds = on_all_cores(lambda e: matcher.entry_odds(question, e.question, e.similar), entries)
    if not entries or max(odds) < matcher.least:
        return None
    return served(entries[odds.index(max(odds))], probability(max(odds)))


def served(entry: Entry, confidence: float) -> Reply:
    citation: Citation | Record = Record("entry", entry.id, f"{entry.question}\n{entry.answer}")
    short = ""
    if entry.source:
        citation = Citation(entry.source, entry.highlight)
        short = entry.source.passage.text[slice(*entry.highlight)] if entry.highlight else ""
    return Reply(
        Outcome.ANSWERED,
        (Part(entry.answer, "passage"),),
        short if short and short in entry.answer else entry.answer,
        confidence=confidence,
        citations=(citation,),
        entry=entry.id,
    )
