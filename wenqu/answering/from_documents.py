"""Answering from the passages of a library."""

import re
from collections.abc import Sequence
from itertools import pairwise

from wenqu.answering.candidates import Candidate, read_all, search
from wenqu.answering.clauses import NamedClause, named_clause, quote_clause
from wenqu.answering.confidence import confidence
from wenqu.answering.library import Library
from wenqu.answering.reply import Reply
from wenqu.answering.scope import Scope
from wenqu.answering.wording import answered, declined
from wenqu.packs import Pack
from wenqu.reading.reader import Reader
from wenqu.search.index import Hit
from wenqu.text.normalise import fold

# Reading goes on to the next depth of search hits until one is this likely to be right.
DEPTHS = (4, 10, 20)
SURE = 0.7
# A clause that the question names needs no search, and counts as a good hit.
NAMED_HIT = Hit(0, 2.8, 1.0, 0.6)


def answer_from_documents(
    question: str, scope: Scope, library: Library, pack: Pack, depths: Sequence[int] = DEPTHS
) -> Reply:
    clause = named_clause(question, scope, library, pack)
    if clause and (reply := _from_clause(question, clause, scope, pack)):
        return reply
    ranked = read_deep_enough(scope, library, pack, depths)
    return _decided(question, ranked, scope, pack)


def read_deep_enough(
    scope: Scope, library: Library, pack: Pack, depths: Sequence[int]
) -> list[Candidate]:
    """The candidates, best first."""
    found, reader = search(scope, library, pack), Reader(pack)
    ranked: list[Candidate] = []
    for start, end in pairwise([0, *depths]):
        ranked = _ranked(ranked + read_all(found[start:end], scope, reader, pack))
        if ranked and confidence(ranked[0], ranked, pack) >= SURE:
            break
    return ranked


def _from_clause(question: str, clause: NamedClause, scope: Scope, pack: Pack) -> Reply | None:
    if clause.bare:
        return quote_clause(clause, pack) if clause.sources else declined([], pack)
    found = [(NAMED_HIT, source) for source in clause.sources[: DEPTHS[-1]]]
    asks_content = re.search(
        pack.rules("answering")["clauses"]["asks_content"], fold(question, pack)
    )
    if asks_content and scope.named and len(clause.documents) == 1:
        return quote_clause(clause, pack)
    ranked = _ranked(read_all(found, scope, Reader(pack), pack))
    reply = _decided(question, ranked, scope, pack)
    return reply if reply.answered else None


def _ranked(candidates: Sequence[Candidate]) -> list[Candidate]:
    """A preference chooses among sources that answer; it cannot lift one that does not."""
    return sorted(
        candidates, key=lambda c: -(c.rank if c.odds > 0 else c.odds - 100 + c.preference / 2)
    )


def _decided(question: str, ranked: Sequence[Candidate], scope: Scope, pack: Pack) -> Reply:
    least = pack.rules("calibration")["thresholds"]["answer"]
    if ranked and confidence(ranked[0], ranked, pack) >= least:
        return answered(question, ranked, scope, pack)
    return declined(ranked, pack)
