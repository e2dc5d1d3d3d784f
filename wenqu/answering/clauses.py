"""Questions that name a clause by its number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wenqu.answering.library import Document, Library, Source
from wenqu.answering.naming import mentions
from wenqu.answering.reply import Citation, Outcome, Part, Reply
from wenqu.answering.scope import Scope
from wenqu.packs import Pack
from wenqu.text.normalise import fold, to_digits, to_numeral

CHOICES = 8


@dataclass(frozen=True)
class NamedClause:
    """`bare` means that the question asks nothing but what the clause says."""

    label: str
    sources: Sequence[Source]
    bare: bool

    @property
    def documents(self) -> list[Document]:
        return list(dict.fromkeys(source.document for source in self.sources))


def named_clause(question: str, scope: Scope, library: Library, pack: Pack) -> NamedClause | None:
    rules = pack.rules("answering")["clauses"]
    folded = fold(question, pack)
    if found := re.search(rules["numbered"], folded):
        labels = [found[1].upper()]
    elif found := re.search(rules["article"], folded):
        digits = to_digits(found[1] or found[2])
        labels = [rules["label"].format(number) for number in (to_numeral(digits), digits)]
    else:
        return None
    sources = [s for label in labels for s in library.clause(label) if scope.admits(s, pack)]
    if scope.named:
        sources = [source for source in sources if source.document.id in scope.named]
    sources = [source for source in sources if not source.document.superseded] or sources
    sources = [source for source in sources if not is_commentary(source, pack)] or sources
    sources = [source for source in sources if not source.passage.is_row] or sources
    spans = [found.span(), *(m.span for m in mentions(folded, library.documents, pack))]
    rest = "".join(c for i, c in enumerate(folded) if not any(a <= i < b for a, b in spans))
    titles = "".join(fold(d.title, pack) for d in library.documents if d.id in scope.named)
    return NamedClause(labels[0], sources, set(re.sub(rules["filler"], "", rest)) <= set(titles))


def is_commentary(source: Source, pack: Pack) -> bool:
    return source.passage.heading.startswith(pack.rules("structure")["commentary"])


def quote_clause(clause: NamedClause, pack: Pack) -> Reply:
    """The whole clause, or a question back if several documents have one of that number."""
    wording = pack.rules("answering")["wording"]
    if len(clause.documents) > 1:
        ask = wording["clause_question"].format
        choices = tuple(ask(title=d.title, clause=clause.label) for d in clause.documents[:CHOICES])
        which = Part(wording["which_document"].format(clause=clause.label), "vocabulary")
        return Reply(Outcome.CLARIFY, (which,), suggestions=choices)
    # The pieces of a long clause each repeat its lead-in.
    pieces = [source.passage.text for source in clause.sources]
    lines = [
        line
        for number, piece in enumerate(pieces)
        for place, line in enumerate(piece.split("\n"))
        if place or not any(line in earlier.split("\n") for earlier in pieces[:number])
    ]
    text = "\n".join(lines)
    citations = tuple(Citation(source) for source in clause.sources)
    return Reply(Outcome.ANSWERED, (Part(text, "passage"),), text, None, 1.0, citations)
