"""From passages to drafts: propose an answer, write its question, and ask it of the bot."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wenqu.answering.from_documents import answer_from_documents
from wenqu.answering.library import Library, Source
from wenqu.answering.quoting import joined, quoted
from wenqu.answering.reply import Citation, Reply
from wenqu.answering.scope import scope_of
from wenqu.packs import Pack
from wenqu.questions.draft import Draft
from wenqu.questions.matcher import Matcher, bare
from wenqu.questions.proposer import Proposal, propose
from wenqu.questions.source import Style
from wenqu.questions.standalone import is_sound, naming, standing_alone
from wenqu.questions.writer import Prompt, Written, load_writer
from wenqu.runtime.model import on_all_cores

BEAMS = {Style.FORMAL: 4, Style.CHAT: 2}
# A question that repeats its passage's words is found at once, or is not a good one.
DEPTHS = (2, 4)


@dataclass(frozen=True)
class Drafter:
    pack: Pack

    def draft(self, sources: Sequence[Source], library: Library) -> list[Draft]:
        """Most confident first."""
        # In turn, because a library may be tied to the thread that made it.
        checked = (self._round_trip(draft, library) for draft in self.unchecked(sources))
        return self._merged([draft for draft in checked if draft])

    def unchecked(self, sources: Sequence[Source]) -> list[Draft]:
        """Before the round trip."""
        proposals = [
            p for own in on_all_cores(lambda s: propose(s, self.pack), sources) for p in own
        ]
        prompts = [Prompt(p.source.context, p.source.passage.text, p.span) for p in proposals]
        written = load_writer(self.pack).write_all(prompts, BEAMS)
        drafts = (self._worded(p, w) for p, w in zip(proposals, written, strict=True))
        return [draft for draft in drafts if draft]

    def _worded(self, proposal: Proposal, written: dict[Style, list[Written]]) -> Draft | None:
        source, pack = proposal.source, self.pack
        short = source.passage.text[slice(*proposal.span)]
        formal = next(
            (w for w in written[Style.FORMAL] if is_sound(w.text, short, source, pack)), None
        )
        if not formal:
            return None
        chats = [w.text for w in written[Style.CHAT] if is_sound(w.text, short, source, pack)][:1]
        question, *similar = (standing_alone(text, source, pack) for text in [formal.text, *chats])
        spans = quoted(question, source.passage, proposal.span, _kind(proposal), pack)
        answer, evidence = joined(source.passage.text, spans, pack), (spans[0][0], spans[-1][1])
        fluency = math.exp(formal.score)
        return Draft(source, question, tuple(similar), answer, evidence, proposal.span, fluency)

    def _round_trip(self, draft: Draft, library: Library) -> Draft | None:
        reply = self._ask(draft.question, library)
        first = reply.citations[0] if reply.citations else None
        elsewhere = isinstance(first, Citation) and first.source.document != draft.source.document
        if reply.alternatives or (elsewhere and not _comes_back(reply, draft)):
            question = naming(draft.source.document, draft.question, self.pack)
            draft, reply = (
                replace(draft, question=question, similar=()),
                self._ask(question, library),
            )
        if not _comes_back(reply, draft):
            return None
        return self._finished(draft, reply)

    def _finished(self, draft: Draft, reply: Reply) -> Draft:
        same = Matcher(self.pack).same
        similar = tuple(chat for chat in draft.similar if same(chat, draft.question))
        return replace(draft, similar=similar, confidence=draft.confidence * reply.confidence)

    def _ask(self, question: str, library: Library) -> Reply:
        scope = scope_of(question, library.documents, self.pack)
        return answer_from_documents(question, scope, library, self.pack, DEPTHS)

    def _merged(self, drafts: Sequence[Draft]) -> list[Draft]:
        kept: list[Draft] = []
        for draft in sorted(drafts, key=lambda draft: -draft.confidence):
            twins = (n for n, other in enumerate(kept) if self._same(draft, other))
            if (twin := next(twins, None)) is None:
                kept.append(draft)
            else:
                kept[twin] = replace(kept[twin], similar=(*kept[twin].similar, draft.question))
        return [replace(draft, similar=self._distinct(draft)) for draft in kept]

    def _same(self, one: Draft, other: Draft) -> bool:
        return one.answer == other.answer and Matcher(self.pack).same(one.question, other.question)

    def _distinct(self, draft: Draft) -> tuple[str, ...]:
        wordings = {bare(wording, self.pack): wording for wording in draft.similar}
        wordings.pop(bare(draft.question, self.pack), None)
        return tuple(wordings.values())


def load_drafter(language: str) -> Drafter:
    return Drafter(Pack(language))


def _comes_back(reply: Reply, draft: Draft) -> bool:
    start, end = draft.highlight
    return any(
        isinstance(cited, Citation)
        and cited.source.id == draft.source.id
        and cited.highlight
        and cited.highlight[0] < end
        and cited.highlight[1] > start
        for cited in reply.citations
    )


def _kind(proposal: Proposal) -> str:
    """An answer that runs over several lines is a list, and is quoted to its last item."""
    return "list" if "\n" in proposal.source.passage.text[slice(*proposal.span)] else "def"
