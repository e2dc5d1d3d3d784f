"""Answering a foreign question with an editor's translation, or by showing the source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from wenqu.across.glossary import Gloss, gloss
from wenqu.across.weighing import signs
from wenqu.answering.candidates import weigh
from wenqu.answering.finding import folded_text
from wenqu.answering.from_bank import SHORTLIST, is_in, served
from wenqu.answering.library import Bank, Entry, Library
from wenqu.answering.reply import Citation, Outcome, Part, Reply
from wenqu.answering.scope import Scope, scope_of
from wenqu.answering.wording import declined
from wenqu.packs import Pack
from wenqu.questions.matcher import conflict, substitutes
from wenqu.reading.odds import probability
from wenqu.reading.windows import Task
from wenqu.search.encoder import Encoder
from wenqu.search.index import Hit
from wenqu.text.normalise import fold

# Higher than for a reading, since the asker may be unable to check what is shown.
LEAST = 0.6
SEARCHED = 10


def asker_of(question: str, pack: Pack) -> Pack | None:
    """The pack of the question's language, if that is another which this pack can answer."""
    folded, others = fold(question, pack), pack.rules("across").items()
    return next((Pack(code) for code, own in others if re.search(own["question"], folded)), None)


def is_foreign(reply: Reply, pack: Pack, asker: Pack) -> bool:
    """A domain may hold texts in the asker's language too, and those answer as usual."""
    return bool(re.search(pack.rules("across")[asker.language]["foreign"], reply.answer))


@dataclass(frozen=True)
class Interpreter:
    """It needs none of the asker's pack's models."""

    pack: Pack
    asker: Pack
    least: float = LEAST

    def answer(self, question: str, library: Library, bank: Bank | None) -> Reply:
        glossed = gloss(question, self.pack, self.asker)
        scope = scope_of(glossed.text or question, library.documents, self.pack)
        if bank and (reply := self._from_bank(glossed, scope, bank)):
            return reply
        hits = library.index.search(glossed.query, SEARCHED, scope.allowed)
        sources = {source.id: source for source in library.sources([hit.id for hit in hits])}
        hits = [hit for hit in hits if hit.id in sources]
        nearest = [sources[hit.id] for hit in hits]
        sure = (
            self._chance(Task.READ, glossed, hits, folded_text(nearest[0], self.pack))
            if hits
            else 0
        )
        if sure < self.least:
            return replace(declined([], self.asker, nearest), confidence=sure)
        parts = self._notice, Part(nearest[0].passage.text, "passage")
        return Reply(Outcome.ANSWERED, parts, confidence=sure, citations=(Citation(nearest[0]),))

    def _from_bank(self, glossed: Gloss, scope: Scope, bank: Bank) -> Reply | None:
        question = glossed.question
        if worded := bank.worded_as(question):
            return self._shown(worded[0], 1.0)
        hits = bank.index.search(glossed.query, SHORTLIST)
        stored = bank.entries([hit.id for hit in hits])
        entries = {e.id: e for e in stored if is_in(scope, e, self.pack)}
        if not (hits := [hit for hit in hits if hit.id in entries]):
            return None
        cosines = {entry: self._likeness(question, entry) for entry in entries.values()}
        best = max(cosines, key=cosines.__getitem__)
        if cosines[best] >= self._rules["same"]:
            return self._shown(best, cosines[best])
        # A translation that asks something else rules its entry out, however near it seems.
        first = entries[hits[0].id]
        if cosines[first] < 0:
            return None
        sure = self._chance(Task.MATCH, glossed, hits, first.question)
        return self._shown(first, sure) if sure >= self.least else None

    def _likeness(self, question: str, entry: Entry) -> float:
        """The cosine with its translation: 0 without one, and -1 if a decisive word differs."""
        if not entry.translation:
            return 0.0
        own = entry.translation[0]
        if conflict(question, own, self.asker) or substitutes(question, own, self.asker):
            return -1.0
        one, other = map(Encoder(self.pack).encode, (question, own))
        return min(1.0, float((one * other).sum()))

    def _chance(self, task: Task, glossed: Gloss, hits: Sequence[Hit], text: str) -> float:
        weights = self.pack.rules(f"across_{self.asker.language}")[task.name.lower()]
        return probability(weigh(signs(glossed, hits, text, task, self.pack), weights))

    def _shown(self, entry: Entry, confidence: float) -> Reply:
        reply = served(entry, confidence)
        if not entry.translation:
            return replace(reply, parts=(self._notice, *reply.parts))
        answer = entry.translation[1]
        return replace(reply, parts=(Part(answer, "passage"),), short_answer=answer)

    @property
    def _notice(self) -> Part:
        return Part(self._rules["untranslated"], "vocabulary")

    @property
    def _rules(self) -> dict[str, Any]:
        own: dict[str, Any] = self.pack.rules("across")[self.asker.language]
        return own
