"""Which search hits are read. Reading is nearly all the time that an answer takes."""

from wenqu.answering.finding import Found

LEAST, MOST = 2, 7
# For each round: how deep it may go, how far below the best hit's search score, and the
# confidence that makes a further round needless. A close hit may hold a rival answer, so it is
# always read. The last round is only for a question that would be declined.
ROUNDS = ((4, 0.3, 0.7), (4, 0.8, 0.5), (MOST, 0.8, 0.0))


def rounds(found: Found) -> list[tuple[Found, float]]:
    """The hits that each round adds, and the confidence that ends the reading."""
    planned, start = [], 0
    for depth, gap, enough in ROUNDS:
        end = max(LEAST, sum(hit.score > found[0][0].score - gap for hit, _ in found[:depth]))
        planned.append((found[start:end], enough))
        start = end
    return planned
