"""Answering from the passages of a library."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wenqu.answering.candidates import Candidate, best_first, read_all
from wenqu.answering.clauses import NamedClause, named_clause, quote_clause
from wenqu.answering.confidence import confidence, least_confidence
from wenqu.answering.finding import Found, folded_text, search
from wenqu.answering.library import Library
from wenqu.answering.references import Targets, followed, targets_in, with_referred
from wenqu.answering.reply import Reply
from wenqu.answering.respelling import respelt
from wenqu.answering.rounds import read_in_rounds
from wenqu.answering.scope import Scope
from wenqu.answering.wording import answered, declined
from wenqu.knowledge.bridging import SAME, Link
from wenqu.knowledge.facts import Knowledge
from wenqu.knowledge.siblings import holds_for_word
from wenqu.packs import Pack
from wenqu.search.index import Hit
from wenqu.text.normalise import fold

# How many of the best readings are tried again in wider words, before declining.
READ_AGAIN = 3
# A clause that the question names needs no search, and counts as a good hit.
NAMED_HIT = Hit(0, 2.8, 1.0, 0.6)
MOST_OF_A_CLAUSE = 20


@dataclass(frozen=True)
class Attempt:
    """`ranked` are the readings of the first of the passages `found`, best first."""

    scope: Scope
    found: Found
    links: Sequence[Link]
    targets: Targets
    ranked: Sequence[Candidate]


def answer_from_documents(
    question: str,
    scope: Scope,
    library: Library,
    pack: Pack,
    knowledge: Knowledge | None = None,
    least: float | None = None,
) -> Reply:
    """Below the confidence `least` it declines; with none, the pack decides."""
    clause = named_clause(question, scope, library, pack)
    if clause and (reply := _from_clause(question, clause, scope, pack, least)):
        return reply
    attempt = _attempt(scope, library, targets_in(library, pack), pack, knowledge)
    for ranked in _readings(attempt, library, pack, knowledge):
        if _is_enough(ranked, pack, least):
            reply = answered(question, ranked, scope, pack)
            return followed(reply, question, attempt.targets, pack)
    return declined(attempt.ranked, pack, [source for _, source in attempt.found])


def _readings(
    attempt: Attempt, library: Library, pack: Pack, knowledge: Knowledge | None
) -> Iterator[Sequence[Candidate]]:
    """The first attempt, then with any slips that are left mended, then in wider words."""
    yield attempt.ranked
    if (again := _mended(attempt.scope, attempt.found, attempt.links, pack)) != attempt.scope:
        yield _attempt(again, library, attempt.targets, pack, knowledge).ranked
    if knowledge:
        yield _in_wider_words(attempt, knowledge, pack)


def _attempt(
    scope: Scope, library: Library, targets: Targets, pack: Pack, knowledge: Knowledge | None
) -> Attempt:
    found, links = search(scope, library, pack, knowledge)
    # Letters that spell no word are surely a slip, where another character of one sound may not be.
    is_sure = pack.rules("answering")["slips"] == "letters"
    if is_sure and (mended := _mended(scope, found, links, pack)) != scope:
        scope, (found, links) = mended, search(mended, library, pack, knowledge)
    found = with_referred(found, scope.rest, targets, pack)
    trusted = [link for link in links if link.is_trusted]
    ranked = read_in_rounds(
        found, lambda hits: read_all(hits, scope, pack, trusted, found[:1]), pack
    )
    return Attempt(scope, found, links, targets, ranked)


def _mended(scope: Scope, found: Found, links: Sequence[Link], pack: Pack) -> Scope:
    texts = [folded_text(source, pack) for _, source in found]
    return replace(scope, rest=respelt(scope.rest, texts, [link.word for link in links], pack))


def _in_wider_words(attempt: Attempt, knowledge: Knowledge, pack: Pack) -> list[Candidate]:
    """Asks a passage about 船舶 for a 货轮, if it rules on every 船舶."""
    hits = {source.id: hit for hit, source in attempt.found}
    scope, ranked = attempt.scope, list(attempt.ranked)
    trusted = [link for link in attempt.links if link.is_trusted]
    for place, candidate in enumerate(ranked[:READ_AGAIN]):
        source = candidate.source
        text = folded_text(source, pack)
        wider = [
            link
            for link in attempt.links
            if not link.is_trusted and holds_for_word(link, text, attempt.links, knowledge, pack)
        ]
        found = [(hits[source.id], source)] if wider else []
        for again in read_all(found, scope, pack, trusted + wider, attempt.found[:1]):
            # The definition of a 船舶 is not that of a 货轮.
            if again.reading.kind != "def" or all(link.has_only(SAME) for link in wider):
                ranked[place] = max(candidate, again, key=lambda each: each.odds)
    return best_first(ranked)


def _from_clause(
    question: str, clause: NamedClause, scope: Scope, pack: Pack, least: float | None
) -> Reply | None:
    if clause.bare:
        return quote_clause(clause, pack) if clause.sources else declined([], pack)
    found = [(NAMED_HIT, source) for source in clause.sources[:MOST_OF_A_CLAUSE]]
    asks_content = re.search(
        pack.rules("answering")["clauses"]["asks_content"], fold(question, pack)
    )
    if asks_content and scope.named and len(clause.documents) == 1:
        return quote_clause(clause, pack)
    ranked = best_first(read_all(found, scope, pack, whole=found))
    return answered(question, ranked, scope, pack) if _is_enough(ranked, pack, least) else None


def _is_enough(ranked: Sequence[Candidate], pack: Pack, least: float | None) -> bool:
    if least is None:
        least = least_confidence(pack)
    return bool(ranked and confidence(ranked[0], ranked, pack) >= least)
