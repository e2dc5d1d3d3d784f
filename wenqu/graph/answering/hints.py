"""A cheap guess at which relations a question is about, to spare the scorer the rest."""

from functools import cached_property, lru_cache

import numpy as np

from wenqu.graph.answering.cues import cued, has_cues
from wenqu.graph.words import units, worded
from wenqu.packs import Pack
from wenqu.search.encoder import Encoder
from wenqu.text.normalise import fold


def named_share(relation: str, question: str, pack: Pack) -> float:
    """How much of the relation, or of a way to ask for it, the folded question has."""
    if has_cues(pack):
        return cued([relation], question, pack).shares[0]
    own = {unit for unit in units(fold(worded(relation, pack), pack), pack) if unit.isalnum()}
    return len(own & set(units(question, pack))) / max(1, len(own))


class Hints:
    def __init__(self, question: str, pack: Pack) -> None:
        self._question = question
        self._pack = pack

    def __call__(self, relation: str) -> float:
        return named_share(relation, self._question, self._pack) / 2 + self.likeness(relation)

    def likeness(self, relation: str) -> float:
        return float((self._vector * _relation_vector(relation, self._pack)).sum())

    @cached_property
    def _vector(self) -> np.ndarray:
        return Encoder(self._pack).encode(self._question)


@lru_cache(maxsize=4096)
def _relation_vector(relation: str, pack: Pack) -> np.ndarray:
    return Encoder(pack).encode(worded(relation, pack))
