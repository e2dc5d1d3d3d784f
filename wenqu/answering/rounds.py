"""Which search hits are read. Reading is nearly all the time that an answer takes."""

from collections.abc import Callable

from wenqu.answering.candidates import Candidate, best_first
from wenqu.answering.confidence import confidence, least_confidence
from wenqu.answering.finding import Found
from wenqu.packs import Pack

LEAST, MOST = 2, 7
# For each round: how deep it may go, how far below the best hit's search score, and the
# confidence that makes a further round needless. A close hit may hold a rival answer, so it is
# always read. No round stops below the pack's least confidence, so the last is only for a question
# that would be declined.
ROUNDS = ((4, 0.3, 0.7), (4, 0.8, 0.0), (MOST, 0.8, 0.0))


def read_in_rounds(
    found: Found, read: Callable[[Found], list[Candidate]], pack: Pack
) -> list[Candidate]:
    """The readings, best first, of as many hits as it takes to be convinced."""
    ranked: list[Candidate] = []
    start, least = 0, least_confidence(pack)
    for depth, gap, enough in ROUNDS:
        end = max(LEAST, sum(hit.score > found[0][0].score - gap for hit, _ in found[:depth]))
        ranked = best_first(ranked + read(found[start:end]))
        # A comment, or a superseded or local rule, must not win for being read first.
        may_stop = ranked and (start or ranked[0].preference >= 0)
        if may_stop and confidence(ranked[0], ranked, pack) >= max(enough, least):
            break
        start = end
    return ranked
