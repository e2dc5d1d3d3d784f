"""The ways in which Haystack can be set up."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Setting:
    """Each retriever finds its default ten. With `candidates` of 0, all that they find is read."""

    search: Literal["terms", "hybrid"] = "hybrid"
    join: str = "concatenate"
    candidates: int = 0
    dtype: str = "float32"
    # The reader's `max_batch_size`: with 1, nothing is padded.
    batch: int | None = None

    def __str__(self) -> str:
        steps = [
            "BM25" if self.search == "terms" else f"BM25 and vectors ({self.join})",
            f"{self.candidates or 'all'} read",
            self.dtype,
            self.batch and f"batches of {self.batch}",
        ]
        return ", ".join(filter(None, steps))


DEFAULTS = Setting()
FUSION, RANKS = "distribution_based_rank_fusion", "reciprocal_rank_fusion"
CANDIDATES = (1, 2, 3, 4, 5, 7, 10)
# Within a family, each setting reads more than the one before.
FAMILIES = [
    [Setting(search, join, count) for count in CANDIDATES]
    for search, join in [("terms", DEFAULTS.join), ("hybrid", FUSION), ("hybrid", RANKS)]
]
