"""What the served T5 and the trained one share: special tokens, and its relative positions."""

from collections.abc import Mapping
from typing import Any

import numpy as np

START, END = 0, 1
ENCODER_FILE = "encoder.onnx"
POSITION_BIAS = "{}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"


def buckets(distances: np.ndarray, config: Mapping[str, Any], stack: str) -> np.ndarray:
    """The row of the position bias for a key that is so far after its query.

    Half the rows are for exact distances and half for logarithmic ranges. The encoder has such a
    set for each direction, and the decoder looks only back (Raffel et al. 2020, section 2.1).
    """
    count, ahead = config["relative_attention_num_buckets"], 0
    if stack == "encoder":
        count //= 2
        ahead, far = count * (distances > 0), np.abs(distances)
    else:
        far = np.maximum(-distances, 0)
    exact = count // 2
    reach = np.log2(config["relative_attention_max_distance"] / exact)
    ranges = exact + (np.log2(np.maximum(far, 1) / exact) / reach * exact).astype(np.int64)
    return np.asarray(ahead + np.where(far < exact, far, np.minimum(ranges, count - 1)))
