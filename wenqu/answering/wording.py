"""From what was read to what is said."""

import re
from collections.abc import Sequence

from wenqu.answering.candidates import Candidate
from wenqu.answering.choices import choices
from wenqu.answering.confidence import agree, confidence, least_confidence
from wenqu.answering.library import Source
from wenqu.answering.quoting import joined, quoted
from wenqu.answering.reply import Alternative, Citation, Outcome, Part, Reply
from wenqu.answering.scope import Scope
from wenqu.answering.trace import Considered, Trace
from wenqu.packs import Pack
from wenqu.text.normalise import fold
from wenqu.text.numbers import numbers_in
from wenqu.text.phrases import gap

NEAREST = 3
TRACED = 10
ALTERNATIVES = 3
# Log-odds by which another document's answer may trail the best and still be worth showing.
CLOSE = 2.5


def answered(question: str, ranked: Sequence[Candidate], scope: Scope, pack: Pack) -> Reply:
    best = ranked[0]
    others = [] if best.source.document.id in scope.named else _other_documents(ranked, pack)
    seconding = [other for other in others if agree(best, other, pack)]
    differing = [other for other in others if _contradicts(best, other, pack)]
    return Reply(
        Outcome.ANSWERED,
        _parts(question, best, pack),
        best.short_answer,
        best.reading.polarity,
        confidence(best, ranked, pack),
        tuple(_citation(candidate) for candidate in [best, *seconding[:1]]),
        tuple(
            Alternative("".join(p.text for p in _parts(question, other, pack)), (_citation(other),))
            for other in differing[:ALTERNATIVES]
        ),
        suggestions=tuple(choices(question, ranked, scope, pack)),
        kind=best.reading.kind,
        trace=_trace(ranked),
    )


def declined(ranked: Sequence[Candidate], pack: Pack, found: Sequence[Source] = ()) -> Reply:
    nearest = {source.id: source for source in [*(c.source for c in ranked), *found]}
    return Reply(
        Outcome.DECLINED,
        (Part(pack.rules("answering")["wording"]["declined"], "vocabulary"),),
        confidence=confidence(ranked[0], ranked, pack) if ranked else 0.0,
        nearest=tuple(map(Citation, list(nearest.values())[:NEAREST])),
        trace=_trace(ranked),
    )


def _trace(ranked: Sequence[Candidate]) -> Trace:
    return Trace(candidates=tuple(map(_considered, ranked[:TRACED])))


def _considered(candidate: Candidate) -> Considered:
    source, scores = candidate.source, candidate.features
    return Considered(
        source.id,
        source.document.name,
        source.passage.clause,
        candidate.short_answer,
        candidate.reading.kind,
        round(candidate.odds, 2),
        {name: round(float(score), 2) for name, score in scores.items()},
    )


def _other_documents(ranked: Sequence[Candidate], pack: Pack) -> list[Candidate]:
    """The best of each, if it would have been an answer by itself."""
    best = {candidate.source.document: candidate for candidate in reversed(ranked)}
    least = least_confidence(pack)
    return [
        other
        for other in ranked[1:]
        if best[other.source.document] is other
        and other.odds > ranked[0].odds - CLOSE
        and confidence(other, ranked, pack) >= least
    ]


def _contradicts(best: Candidate, other: Candidate, pack: Pack) -> bool:
    """Two wordings of a duty are no conflict; two values, or a yes and a no, are."""
    kinds = {best.reading.kind, other.reading.kind}
    values = numbers_in(best.short_answer, pack) and numbers_in(other.short_answer, pack)
    return kinds == {"yes", "no"} or bool(
        kinds == {"fact"} and values and not agree(best, other, pack)
    )


def _parts(question: str, candidate: Candidate, pack: Pack) -> tuple[Part, ...]:
    passage, reading = candidate.source.passage, candidate.reading
    spans = quoted(question, passage, reading.span, reading.kind, pack)
    quotation = Part(joined(passage.text, spans, pack), "passage")
    if not reading.polarity:
        return (quotation,)
    return Part(verdict(question, reading.polarity, pack) + gap(pack), "vocabulary"), quotation


def verdict(question: str, polarity: str, pack: Pack) -> str:
    """A yes or a no, in the word that the question asked with."""
    folded = fold(question, pack)
    echo = next(e for e in pack.rules("answering")["polarity"] if re.search(e["cue"], folded))
    return str(echo[polarity])


def _citation(candidate: Candidate) -> Citation:
    return Citation(candidate.source, candidate.reading.span, candidate.reading.seen)
