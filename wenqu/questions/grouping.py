"""Which of many questions asks the same as another."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from wenqu.packs import Pack
from wenqu.runtime.model import on_all_cores
from wenqu.search.encoder import Encoder

# Vectors cannot tell C30 from C40, so they only choose whom the slower matcher is asked about.
SHORTLIST = 3
REMEMBERED_VECTORS = 8192


def find_same(question: str, others: Sequence[str], language: str) -> str | None:
    """The nearest of `others` that asks the same, if one does."""
    if not others or question in others:
        return question if others else None
    from wenqu.questions.matcher import load_matcher

    matcher = load_matcher(language)
    shortlist = _nearest(question, others, language)
    return next((other for other in shortlist if matcher.same(question, other)), None)


def _nearest(question: str, others: Sequence[str], language: str) -> list[str]:
    if len(others) == 1:
        return list(others)
    own, *rest = on_all_cores(lambda text: _vector(text, language), [question, *others])
    cosines = np.einsum("rh,h->r", np.array(rest), own)
    return [others[place] for place in np.argsort(-cosines, kind="stable")[:SHORTLIST]]


@lru_cache(REMEMBERED_VECTORS)
def _vector(text: str, language: str) -> np.ndarray:
    return _encoder(language).encode(text)


@cache
def _encoder(language: str) -> Encoder:
    return Encoder(Pack(language))
