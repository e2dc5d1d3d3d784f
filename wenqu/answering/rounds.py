"""Which search hits are read. Reading is nearly all the time that an answer takes."""

from wenqu.answering.finding import Found

# Search has the evidence among its first four for 96% of questions, and the reader is seldom
# sure of what lies further down.
LEAST, MOST = 2, 4
# In search scores, below the best hit's. A close one may hold a rival answer, so it is always
# read; a far one is read only while no reading is convincing.
CLOSE, FAR = 0.3, 0.8


def rounds(found: Found) -> list[Found]:
    close, far = (
        max(LEAST, sum(hit.score > found[0][0].score - gap for hit, _ in found[:MOST]))
        for gap in (CLOSE, FAR)
    )
    return [found[:close], found[close:far]]
