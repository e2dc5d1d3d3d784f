"""Sentence vectors."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wenqu.packs import Pack
from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.cache import model_spec, version
from wenqu.runtime.model import load_model, on_all_cores
from wenqu.search.index import MAX_VECTOR_TOKENS
from wenqu.text.normalise import fold


class Encoder:
    """Loads its model only when it first has to encode."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._spec = model_spec(pack, "encoder")

    @property
    def version(self) -> str:
        """Vectors of different versions cannot be compared."""
        return version(self._spec)

    def encode(self, text: str) -> np.ndarray:
        """The mean of the token states, at unit length."""
        return _encoded(self._spec, fold(text, self._pack))

    def encode_all(self, texts: Sequence[str]) -> list[np.ndarray]:
        return on_all_cores(self.encode, texts)


# A question that is not in the bank is then put to the documents.
@lru_cache(maxsize=64)
def _encoded(spec: ModelSpec, folded: str) -> np.ndarray:
    model = load_model(spec)
    tokens = model.tokenizer.encode(folded).ids
    mean = model.states([*tokens[:-1][: MAX_VECTOR_TOKENS - 1], tokens[-1]]).mean(axis=0)
    vector = np.asarray(mean / np.linalg.norm(mean))
    vector.flags.writeable = False
    return vector
