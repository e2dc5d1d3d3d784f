"""What a sentence is made from."""

from collections.abc import Sequence
from dataclasses import dataclass

from wenqu.answering.library import Span
from wenqu.answering.quoting import quoted
from wenqu.knowledge.facts import Fact, Knowledge
from wenqu.packs import Pack
from wenqu.parsing.passage import Passage
from wenqu.text.normalise import fold
from wenqu.text.sentences import sentence_spans
from wenqu.text.terms import segments

# Characters shown beyond the quotation, since a subject is often named a sentence earlier.
ROOM = 130
FACTS = 6
LONGEST_TERM = 10
# The published scores: from question to passage, within the passage, and merely mentioned.
BRIDGE, WITHIN, MENTIONED = 4, 2, 1


@dataclass(frozen=True)
class Evidence:
    """`span` is the short answer in the passage, and `kind` is the reader's."""

    question: str
    context: str
    passage: Passage
    span: Span
    kind: str

    @property
    def answer(self) -> str:
        return self.passage.text[slice(*self.span)]

    @property
    def is_polar(self) -> bool:
        return self.kind in ("yes", "no")

    def quotation(self, pack: Pack) -> list[Span]:
        return quoted(self.question, self.passage, self.span, self.kind, pack)

    def excerpt(self, pack: Pack) -> list[Span]:
        """The quotation, and as many of the sentences before it as there is room for."""
        spans = self.quotation(pack)
        room = ROOM - sum(end - start for start, end in spans)
        for start, end in reversed(sentence_spans(self.passage.text, pack)):
            if end <= spans[0][0] and (room := room - (end - start)) >= 0:
                spans.insert(0, (start, end))
        return spans


def ranked_facts(evidence: Evidence, knowledge: Knowledge, pack: Pack) -> dict[Fact, int]:
    """The best few, with their scores."""
    question = fold(evidence.question, pack)
    text = fold("\n".join(evidence.passage.text[a:b] for a, b in evidence.excerpt(pack)), pack)

    def score(fact: Fact) -> int:
        if fact.end in text and fact.start in question:
            return BRIDGE
        return WITHIN if fact.end in text and fact.start in text else MENTIONED

    facts = knowledge.about(_terms(question, LONGEST_TERM) | _terms(segments(text), 2))
    best = sorted(facts, key=lambda f: (-score(f), f.start in text, -len(f.start), -len(f.end)))
    return {fact: score(fact) for fact in best[:FACTS]}


def _terms(pieces: Sequence[str], most: int) -> set[str]:
    sizes = range(1, most + 1)
    runs = {"".join(pieces[start : start + size]) for start in range(len(pieces)) for size in sizes}
    return {run for run in runs if run.isalnum()}
