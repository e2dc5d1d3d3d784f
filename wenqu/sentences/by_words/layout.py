"""A sentence laid beside its evidence, and the evidence cut into clauses."""

import re
from functools import cached_property

from wenqu.sentences.by_words.tokens import Kind, Token, Tokens, content, tokens_of
from wenqu.sentences.candidate import Candidate
from wenqu.text.normalise import fold, folded_span
from wenqu.text.sentences import sentence_spans


class Layout(Candidate):
    @cached_property
    def units(self) -> set[str]:
        return {*self.rules["signs"], *(t.key for t in tokens_of(self.rules["units"], self.pack))}

    @cached_property
    def text(self) -> str:
        return fold(self.evidence.passage.text, self.pack)

    @cached_property
    def said(self) -> Tokens:
        return tokens_of(self.sentence, self.pack)

    @cached_property
    def passage(self) -> Tokens:
        """Without the numbers of its items."""
        plain = re.sub(self.rules["item"], lambda found: " " * len(found[0]), self.text)
        return tokens_of(plain, self.pack)

    @cached_property
    def title(self) -> Tokens:
        return tokens_of(fold(self.evidence.context, self.pack), self.pack)

    @cached_property
    def answer(self) -> Tokens:
        return self.within(self.evidence.span)

    @cached_property
    def clauses(self) -> list[Tokens]:
        """Of the sentence that holds the answer, after those of its lead-in."""
        text, (start, end) = self.evidence.passage.text, self.evidence.span
        quotation = self.evidence.quotation(self.pack)
        own = [(a, b) for a, b in sentence_spans(text, self.pack) if a < end and b > start]
        lead_in = [(a, b) for a, b in sentence_spans(text, self.pack)[:-1] if b <= own[0][0]]
        lead_in = [(a, b) for a, b in lead_in if b > quotation[0][0]][:1]
        number = re.match(self.pack.rules("answering")["clauses"]["number_at_start"], text)
        body = min(number.end() if number else 0, start)
        spans = [(max(a, body), b) for a, b in [*lead_in, *own]]
        return [clause for span in spans for clause in clauses_of(self.within(span), self)]

    @cached_property
    def own(self) -> range:
        """The places in `clauses` of those that hold the answer."""
        held = [n for n, clause in enumerate(self.clauses) if {*clause} & {*self.answer}]
        return range(held[0], held[-1] + 1) if held else range(0)

    @property
    def own_tokens(self) -> list[Token]:
        return [token for n in self.own for token in self.clauses[n]]

    def within(self, span: tuple[int, int]) -> list[Token]:
        start, end = folded_span(self.evidence.passage.text, span, self.pack)
        return [token for token in self.passage if token.start < end and token.end > start]

    def share_kept(self, tokens: Tokens) -> float:
        wanted = content(tokens)
        return len(wanted & {token.key for token in self.said}) / len(wanted) if wanted else 1.0


def clauses_of(tokens: Tokens, layout: Layout) -> list[Tokens]:
    """A pause, a link or a condition begins the next, unless nothing has been said yet."""
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        is_pause = token.kind is Kind.MARK and token.key in layout.rules["pauses"]
        if (is_pause or token.kind in (Kind.LINK, Kind.CONDITION)) and content(clauses[-1]):
            clauses.append([])
        clauses[-1].append(token)
    return [*clauses]


def is_condition(clause: Tokens) -> bool:
    return any(token.kind is Kind.CONDITION for token in clause)


def has_verb(clause: Tokens) -> bool:
    """Only the verbs that the pack can list, such as "is" and "must"."""
    return any(token.kind in (Kind.VERB, Kind.MODAL) for token in clause)
