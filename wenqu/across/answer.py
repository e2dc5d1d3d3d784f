"""Answering a foreign question with an editor's translation, or by showing the source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from wenqu.across.glossary import Gloss, gloss
from wenqu.across.rivals import held, is_singled_out, like_questions, other_rows
from wenqu.across.weighing import signs
from wenqu.answering.candidates import weigh
from wenqu.answering.finding import Found, folded_text
from wenqu.answering.from_bank import SHORTLIST, is_in, served
from wenqu.answering.library import Bank, Entry, Library
from wenqu.answering.reply import Citation, Outcome, Part, Reply
from wenqu.answering.scope import Scope, scope_of
from wenqu.answering.wording import declined
from wenqu.conversation.choosing import best_meaning
from wenqu.conversation.follow_up import follow_up
from wenqu.packs import Pack
from wenqu.questions.matcher import conflict, substitutes
from wenqu.reading.odds import probability
from wenqu.reading.windows import Task
from wenqu.search.encoder import Encoder
from wenqu.search.index import Hit
from wenqu.text.language import writing
from wenqu.text.normalise import fold
from wenqu.text.places import places_in

# Higher than for a reading, since the asker may be unable to check what is shown. On held-out
# trials, nine in ten of the passages shown from this confidence on are right; from 0.6, eight.
LEAST = 0.75
# Deep enough to meet the other rows of a table.
SEARCHED = 40
# More than are ever read.
LOOKED_OVER = 10


def asker_of(question: str, pack: Pack) -> Pack | None:
    """The pack of the question's language, if that is another which this pack can answer."""
    folded, others = fold(question, pack), pack.rules("across").items()
    return next((Pack(code) for code, own in others if re.search(own["question"], folded)), None)


def search(glossed: Gloss, scope: Scope, library: Library, pack: Pack) -> Found:
    """Never a superseded passage: the asker could not tell it from the one in force."""
    hits = library.index.search(glossed.query, SEARCHED, scope.allowed)
    sources = library.sources([hit.id for hit in hits])
    kept = {s.id: s for s in sources if scope.admits(s, pack) and not s.document.superseded}
    return [(hit, kept[hit.id]) for hit in hits if hit.id in kept]


@dataclass(frozen=True)
class _Guest(Pack):
    """The asker's rules with the domain's encoder, so that no other model has to be fetched."""

    host: str

    def rules(self, topic: str) -> dict[str, Any]:
        borrowed = {"encoder": {"same_as": f"{self.host}.encoder"}}
        return borrowed if topic == "models" else super().rules(topic)


@dataclass(frozen=True)
class Interpreter:
    """It needs none of the asker's pack's models."""

    pack: Pack
    asker: Pack
    library: Library
    bank: Bank | None = None
    least: float = LEAST

    def is_foreign(self, text: str) -> bool:
        """To the asker."""
        return bool(re.search(writing(self.pack), text))

    def has_own_text(self, question: str) -> bool:
        """Some entry or passage near the question is written in its language."""
        if bank := self.bank:
            worded = bank.worded_as(question)
            near = worded or bank.entries([h.id for h in bank.index.search(question, SHORTLIST)])
            if any(not entry.translation and not self.is_foreign(entry.answer) for entry in near):
                return True
            if worded:
                return False
        hits = self.library.index.search(question, LOOKED_OVER)
        texts = (source.passage.text for source in self.library.sources([hit.id for hit in hits]))
        return any(re.search(writing(self.asker), fold(text, self.pack)) for text in texts)

    def answer(self, question: str, previous: str = "") -> Reply:
        """It follows on only from a question in the same language."""
        follows = asker_of(previous, self.pack) == self.asker
        guest = _Guest(self.asker.language, self.pack.language)
        if not (meant := follow_up(question, previous, guest) if follows else None):
            return self._found(question)

        def answer(whole: str) -> Reply:
            reply = self._found(whole)
            if not reply.answered or self._speaks_of(meant.about, reply):
                return reply
            cited = [each.source for each in reply.citations if isinstance(each, Citation)]
            return declined([], self.asker, cited)

        return best_meaning(question, replace(meant, about=""), answer, self.asker)

    def _speaks_of(self, new: str, reply: Reply) -> bool:
        """It has every word that a follow-up swapped in. A place narrows by itself."""
        glossed = gloss(new, self.pack, self.asker)
        said = " ".join([reply.answer, *(each.as_json()["text"] for each in reply.citations)])
        missing = set(map(tuple, glossed.senses)) - held(glossed, said, self.pack)
        return all(senses and places_in(senses[0], self.pack) for senses in missing)

    def _found(self, question: str) -> Reply:
        glossed = gloss(question, self.pack, self.asker)
        scope = scope_of(glossed.text or question, self.library.documents, self.pack)
        reply = self._from_bank(glossed, scope, self.bank) if self.bank else None
        return reply or self._from_documents(glossed, scope)

    def _from_documents(self, glossed: Gloss, scope: Scope) -> Reply:
        if not (found := search(glossed, scope, self.library, self.pack)):
            return declined([], self.asker)
        hits, nearest = [hit for hit, _ in found], [source for _, source in found]
        best = nearest[0]
        text = best.passage.text
        if not is_singled_out(text, other_rows(best, nearest), glossed, self.pack, self.asker):
            return declined([], self.asker, nearest)
        sure = self._chance(Task.READ, glossed, hits, folded_text(best, self.pack))
        if sure < self.least:
            return replace(declined([], self.asker, nearest), confidence=sure)
        parts = self._with_notice(text)
        return Reply(Outcome.ANSWERED, parts, confidence=sure, citations=(Citation(best),))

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
        first, possible = entries[hits[0].id], [e for e in cosines if cosines[e] >= 0]
        rivals = like_questions(first, possible, self.pack)
        if first not in possible or not is_singled_out(
            first.question, rivals, glossed, self.pack, self.asker
        ):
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
        """Untranslated, it comes with its question, so that the asker sees what it answers."""
        reply = served(entry, confidence)
        if not entry.translation:
            return replace(reply, parts=self._with_notice(f"{entry.question}\n{entry.answer}"))
        answer = entry.translation[1]
        return replace(reply, parts=(Part(answer, "passage"),), short_answer=answer)

    def _with_notice(self, text: str) -> tuple[Part, ...]:
        notice, source = Part(self._rules["untranslated"], "vocabulary"), Part(text, "passage")
        return (notice, source) if self.is_foreign(text) else (source,)

    @property
    def _rules(self) -> dict[str, Any]:
        own: dict[str, Any] = self.pack.rules("across")[self.asker.language]
        return own
