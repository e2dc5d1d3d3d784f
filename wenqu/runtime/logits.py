"""What those who build a model's graph and those who run it agree on about its scores."""

import numpy as np

POINTER_SIZE = 128
# A logit, or an attention bias, that rules something out.
NEVER = -1e4


def writable(word_bias: np.ndarray) -> np.ndarray:
    """The tokens that training left open. The graph scores only these, in this order."""
    return np.flatnonzero(word_bias > NEVER / 2)
