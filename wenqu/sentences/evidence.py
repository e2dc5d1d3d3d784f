"""What a sentence is made from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from wenqu.answering.quoting import quoted
from wenqu.knowledge.facts import Fact, Knowledge
from wenqu.knowledge.mentions import is_mentioned, phrases
from wenqu.packs import Pack
from wenqu.parsing.conventions import conventions
from wenqu.parsing.passage import INDENT, Passage
from wenqu.reading.seen import Seen
from wenqu.text.normalise import fold
from wenqu.text.phrases import Span, gap, scaled
from wenqu.text.sentences import sentence_spans
from wenqu.text.terms import segments

# Characters shown beyond the quotation, since a subject is often named a sentence earlier.
ROOM = 130
BULLETED = f"{INDENT} •*-"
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
    seen: Seen | None = field(default=None, compare=False, repr=False)

    @property
    def answer(self) -> str:
        return self.passage.text[slice(*self.span)]

    @property
    def is_polar(self) -> bool:
        return self.kind in ("yes", "no")

    def quotation(self, pack: Pack) -> list[Span]:
        return quoted(self.question, self.passage, self.span, self.kind, pack)

    def is_bare_particular(self, pack: Pack) -> bool:
        """Whether the answer is in a line such as "Heard by: the Panel", which is no sentence."""
        text, rules = self.passage.text, conventions(pack.language)
        own = (text[a:b] for a, b in self._particulars(pack) if a <= self.span[0] < b)
        return any(not (rules.closed.search(x) or rules.sentence_end.search(x)) for x in own)

    def other_particulars(self, pack: Pack) -> list[Span]:
        """For an answer in "Second offence: £80", the other such lines. Each is a case apart."""
        lines, (start, end) = self._particulars(pack), self.span
        others = [(a, b) for a, b in lines if b <= start or a >= end]
        return others if others != lines else []

    def _particulars(self, pack: Pack) -> list[Span]:
        rules = conventions(pack.language)
        return [
            line.span()
            for line in re.finditer(".+", "" if self.passage.is_row else self.passage.text)
            if rules.labelled.match(line[0].lstrip(BULLETED)) and not rules.asked.match(line[0])
        ]

    def excerpt(self, pack: Pack) -> list[Span]:
        """The quotation, and as many of the sentences before it as there is room for."""
        spans = self.quotation(pack)
        room = scaled(ROOM, pack) - sum(end - start for start, end in spans)
        first = self.seen.start if self.seen else 0
        first = max([first, *(end for _, end in self.other_particulars(pack) if end < spans[0][0])])
        for start, end in reversed(sentence_spans(self.passage.text, pack)):
            if first <= start and end <= spans[0][0] and (room := room - (end - start)) >= 0:
                spans.insert(0, (start, end))
        return spans


def ranked_facts(evidence: Evidence, knowledge: Knowledge, pack: Pack) -> dict[Fact, int]:
    """The best few, with their scores."""
    question = fold(evidence.question, pack)
    text = fold("\n".join(evidence.passage.text[a:b] for a, b in evidence.excerpt(pack)), pack)

    def has(word: str) -> bool:
        return is_mentioned(text, word, pack)

    def score(fact: Fact) -> int:
        if has(fact.end) and is_mentioned(question, fact.start, pack):
            return BRIDGE
        return WITHIN if has(fact.end) and has(fact.start) else MENTIONED

    facts = knowledge.about(_subjects(question, text, pack))
    if not pack.rules("knowledge")["states_crowd_facts"]:
        facts = [fact for fact in facts if fact.origin != "conceptnet"]
    best = sorted(facts, key=lambda f: (-score(f), has(f.start), -len(f.start), -len(f.end)))
    return {fact: score(fact) for fact in best[:FACTS]}


def _subjects(question: str, text: str, pack: Pack) -> set[str]:
    """Where nothing parts the words of a question, any of its stretches may be one."""
    if gap(pack):
        return {*phrases(question, pack), *phrases(text, pack)}
    return _terms(question, LONGEST_TERM) | _terms(segments(text, pack), 2)


def _terms(pieces: Sequence[str], most: int) -> set[str]:
    sizes = range(1, most + 1)
    runs = {"".join(pieces[start : start + size]) for start in range(len(pieces)) for size in sizes}
    return {run for run in runs if run.isalnum()}
