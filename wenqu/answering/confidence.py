"""How likely the chosen answer is to be right. `wenqu.training.calibrate` fits the weights."""

import math
from collections.abc import Sequence

from wenqu.answering.candidates import Candidate, Features, weigh
from wenqu.answering.verdicts import is_doubtful
from wenqu.packs import Pack
from wenqu.reading.odds import probability
from wenqu.text.normalise import fold
from wenqu.text.numbers import numbers_in
from wenqu.text.phrases import holds

WIDEST_MARGIN = 6.0


def least_confidence(pack: Pack) -> float:
    """What an answer needs, unless its domain has chosen otherwise."""
    return float(pack.rules("calibration")["thresholds"]["answer"])


def confidence(chosen: Candidate, candidates: Sequence[Candidate], pack: Pack) -> float:
    if not chosen.fits or is_doubtful(chosen.reading, pack):
        return 0.0
    odds = weigh(standing(chosen, candidates, pack), pack.rules("calibration")["confidence"])
    return probability(odds)


def standing(chosen: Candidate, candidates: Sequence[Candidate], pack: Pack) -> Features:
    """A rival in the same document casts doubt; one in another is only an alternative."""
    rivals = [
        other.odds
        for other in candidates
        if other.source.document == chosen.source.document and not agree(chosen, other, pack)
    ]
    margin = min(WIDEST_MARGIN, chosen.odds - max(rivals, default=-math.inf))
    return {**chosen.features, "margin": margin, "polar": float(bool(chosen.reading.polarity))}


def agree(one: Candidate, other: Candidate, pack: Pack) -> bool:
    if one.reading.polarity or other.reading.polarity:
        return one.reading.polarity == other.reading.polarity
    a, b = one.short_answer, other.short_answer
    if (numbers := numbers_in(a, pack)) | numbers_in(b, pack):
        return numbers == numbers_in(b, pack)
    a, b = fold(a, pack), fold(b, pack)
    return holds(a, b, pack) or holds(b, a, pack)
