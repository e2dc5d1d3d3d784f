"""From passages to drafts: propose an answer, write its question, and ask it of the bot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wenqu.answering.from_documents import answer_from_documents
from wenqu.answering.library import Library, Source, Span
from wenqu.answering.question import MAX_QUESTION_LENGTH
from wenqu.answering.quoting import joined, quoted
from wenqu.answering.reply import Citation, Reply
from wenqu.answering.scope import scope_of
from wenqu.packs import Pack
from wenqu.questions.draft import Draft
from wenqu.questions.matcher import Matcher, bare
from wenqu.questions.proposer import Proposal, propose
from wenqu.questions.quality import quality, signs_of_round_trip, signs_of_writing
from wenqu.questions.source import Style
from wenqu.questions.standalone import is_sound, naming, standing_alone
from wenqu.questions.writer import Prompt, Written, load_writer
from wenqu.runtime.model import on_all_cores
from wenqu.sentences.clerk import Clerk
from wenqu.sentences.evidence import Evidence
from wenqu.sentences.llm import LargeModel, configured_model

BEAMS = {Style.FORMAL: 4, Style.CHAT: 1}


@dataclass(frozen=True)
class Drafter:
    pack: Pack
    large_model: LargeModel | None = None

    def draft(self, sources: Sequence[Source], library: Library) -> list[Draft]:
        """Most confident first. A passage's best draft need be less sure than its others."""
        least = self.pack.rules("writing")["least_quality"]
        kept: list[Draft] = []
        for draft in sorted(self.checked(sources, library), key=lambda draft: -draft.confidence):
            is_first = all(other.source != draft.source for other in kept)
            if draft.confidence >= least["first" if is_first else "further"]:
                kept.append(draft)
        return self._merged(kept)

    def checked(self, sources: Sequence[Source], library: Library) -> list[Draft]:
        """All that survive the round trip. It runs in turn: a library may be tied to its thread."""
        checked = (
            self._by_large_model(draft, library) or self._round_trip(draft, library)
            for draft in self.unchecked(sources)
        )
        answered = (self._in_a_sentence(draft) for draft in checked if draft)
        return [draft for draft in answered if draft]

    def unchecked(self, sources: Sequence[Source]) -> list[Draft]:
        proposed = on_all_cores(lambda source: propose(source, self.pack), sources)
        proposals = [proposal for own in proposed for proposal in own]
        prompts = [Prompt(p.source.context, p.source.passage.text, p.span) for p in proposals]
        written = load_writer(self.pack).write_all(prompts, BEAMS)
        drafts = (self._worded(p, w) for p, w in zip(proposals, written, strict=True))
        return [draft for draft in drafts if draft]

    def _worded(self, proposal: Proposal, written: dict[Style, list[Written]]) -> Draft | None:
        source, span, pack = proposal.source, proposal.span, self.pack
        formal, chats = (
            [w for w in written[s] if is_sound(w.text, source, span, pack)] for s in BEAMS
        )
        if not formal:
            return None
        question, *similar = (standing_alone(w.text, source, pack) for w in formal[:1] + chats[:1])
        # An answer that runs over several lines is a list, and is quoted to its last item.
        kind = "list" if "\n" in source.passage.text[slice(*span)] else "def"
        spans = quoted(question, source.passage, span, kind, pack)
        answer, evidence = joined(source.passage.text, spans, pack), (spans[0][0], spans[-1][1])
        signs = signs_of_writing(proposal, formal[0], pack)
        return Draft(source, question, tuple(similar), answer, evidence, span, 0.0, signs)

    def _by_large_model(self, draft: Draft, library: Library) -> Draft | None:
        """Its question must pass all that the writer's must."""
        if not self.large_model:
            return None
        source, prompts = draft.source, self.pack.rules("sentences")["llm"]
        answer = source.passage.text[slice(*draft.highlight)]
        given = prompts["question_input"].format(
            context=source.context, evidence=source.passage.text, answer=answer
        )
        question = self.large_model.complete(prompts["question"], given)
        fits = len(question) <= MAX_QUESTION_LENGTH
        if not fits or not is_sound(question, source, draft.highlight, self.pack):
            return None
        question = standing_alone(question, source, self.pack)
        return self._round_trip(replace(draft, question=question), library)

    def _round_trip(self, draft: Draft, library: Library) -> Draft | None:
        reply = self._ask(draft.question, library)
        documents = [c.source.document for c in reply.citations if isinstance(c, Citation)]
        if reply.alternatives or (documents and draft.source.document not in documents):
            named = naming(draft.source.document, draft.question, self.pack)
            draft, reply = replace(draft, question=named, similar=()), self._ask(named, library)
        if not (found := _found_again(reply, draft)):
            return None
        signs = {**draft.signs, **signs_of_round_trip(draft.highlight, found, reply.confidence)}
        return replace(draft, signs=signs, confidence=quality(signs, self.pack))

    def _in_a_sentence(self, draft: Draft) -> Draft | None:
        """A row is worded as the bot words it, and makes no draft if no sentence passes."""
        source = draft.source
        if not source.passage.is_row or not self.pack.rules("writing")["words_rows"]:
            return draft
        evidence = Evidence(draft.question, source.context, source.passage, draft.highlight, "fact")
        sentence = Clerk(self.pack, self.large_model).word(evidence, None).sentence
        return replace(draft, answer=sentence.text) if sentence else None

    def _ask(self, question: str, library: Library) -> Reply:
        scope = scope_of(question, library.documents, self.pack)
        return answer_from_documents(question, scope, library, self.pack)

    def _merged(self, drafts: Sequence[Draft]) -> list[Draft]:
        """Each with the other wordings that really ask the same: its chat one, and its twins'."""
        same = Matcher(self.pack).same
        groups: list[list[Draft]] = []
        for draft in drafts:
            alike = (g for g in groups if g[0].answer == draft.answer)
            group = next((g for g in alike if same(draft.question, g[0].question)), None)
            if group:
                group.append(draft)
            else:
                groups.append([draft])
        merged = []
        for best, *twins in groups:
            wordings = [w for w in best.similar if same(w, best.question)] + [
                t.question for t in twins
            ]
            distinct = {bare(wording, self.pack): wording for wording in wordings}
            distinct.pop(bare(best.question, self.pack), None)
            merged.append(replace(best, similar=tuple(distinct.values())))
        return merged


def load_drafter(language: str) -> Drafter:
    return Drafter(Pack(language), configured_model())


def _found_again(reply: Reply, draft: Draft) -> Span | None:
    """The reply's short answer, if it overlaps the draft's in the draft's own passage."""
    start, end = draft.highlight
    own = (c for c in reply.citations if isinstance(c, Citation) and c.source.id == draft.source.id)
    spans = (cited.highlight for cited in own if cited.highlight)
    return next((span for span in spans if span[0] < end and span[1] > start), None)
