"""Times as a histogram, because histograms of days add up and their medians do not."""

import math
from collections.abc import Mapping
from itertools import accumulate

# Each bucket is this much wider than the last, so a percentile is within 2.5% of the truth.
GROWTH = 1.05


def bucket_of(milliseconds: int) -> str:
    return str(round(math.log(max(milliseconds, 1), GROWTH)))


def percentile(histogram: Mapping[str, int], share: float) -> int | None:
    buckets = sorted(histogram, key=int)
    wanted = share * sum(histogram.values())
    for bucket, below in zip(buckets, accumulate(histogram[b] for b in buckets), strict=True):
        if below >= wanted:
            return round(GROWTH ** int(bucket))
    return None
