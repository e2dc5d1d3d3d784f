"""Wall times, of one call, of many in turn, and of many at once."""

import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Timed:
    seconds: float
    result: Any


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> Timed:
    began = time.perf_counter()
    result = work(*arguments, **options)
    return Timed(time.perf_counter() - began, result)


def each(work: Callable[[Any], Any], inputs: Iterable[Any]) -> list[Timed]:
    return [timed(work, given) for given in inputs]


def at_once(work: Callable[[Any], Any], inputs: Sequence[Any], threads: int) -> Timed:
    """Each thread takes the next input as soon as it is free."""
    with ThreadPoolExecutor(threads) as pool:
        return timed(lambda: list(pool.map(work, inputs)))


def median(times: Sequence[Timed]) -> float:
    return float(np.median([one.seconds for one in times]))


def tail(times: Sequence[Timed]) -> float:
    return float(np.percentile([one.seconds for one in times], 95))
