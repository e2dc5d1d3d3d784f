"""Answering with what an editor published."""

from collections.abc import Sequence

from wenqu.answering.library import Bank, Entry
from wenqu.answering.reply import Citation, Outcome, Part, Record, Reply
from wenqu.answering.scope import Scope
from wenqu.packs import Pack
from wenqu.questions.matcher import Matcher, bare
from wenqu.reading.odds import probability
from wenqu.runtime.model import on_all_cores
from wenqu.search.index import Hit

SHORTLIST = 6
SUGGESTIONS = 3
# Below this cosine an entry is about something else.
RELATED = 0.35


def related_entries(question: str, scope: Scope, bank: Bank, pack: Pack) -> list[Entry]:
    """Nearest first, without those that rest on documents which the question rules out."""
    hits: list[Hit] = [h for h in bank.index.search(question, SHORTLIST) if h.meaning >= RELATED]
    stored = {entry.id: entry for entry in bank.entries([hit.id for hit in hits])} if hits else {}
    entries = [stored[hit.id] for hit in hits if hit.id in stored]
    return [entry for entry in entries if not entry.source or scope.admits(entry.source, pack)]


def answer_from_bank(question: str, entries: Sequence[Entry], pack: Pack) -> Reply | None:
    asked, matcher = bare(question, pack), Matcher(pack)
    for entry in entries:
        if asked in (bare(wording, pack) for wording in (entry.question, *entry.similar)):
            return _served(entry, 1.0)
    odds = on_all_cores(lambda e: matcher.entry_odds(question, e.question, e.similar), entries)
    if not entries or max(odds) < matcher.least:
        return None
    return _served(entries[odds.index(max(odds))], probability(max(odds)))


def _served(entry: Entry, confidence: float) -> Reply:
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
