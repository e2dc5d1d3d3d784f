"""The order in which a slide's shapes are read."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

# In EMU, a quarter of an inch: shapes whose tops are this close are side by side.
LEVEL = 228_600
# A body is so many times as tall as the heading over it, at least.
TALLER = 2


def in_reading_order(shapes: Iterable[Any]) -> list[Any]:
    """Row by row, but down each column where bodies stand under headings of their own."""
    ordered = sorted(shapes, key=lambda shape: (_level(shape), shape.left or 0))
    rows: list[list[Any]] = []
    for _, group in groupby(ordered, _level):
        row = list(group)
        if rows and len(row) == len(rows[-1]) and all(map(_heads, rows[-1], row)):
            row = [shape for column in zip(rows.pop(), row, strict=True) for shape in column]
        rows.append(row)
    return [shape for row in rows for shape in row]


def _level(shape: Any) -> int:
    return int(shape.top or 0) // LEVEL


def _heads(above: Any, below: Any) -> bool:
    is_aligned = abs((above.left or 0) - (below.left or 0)) < LEVEL
    return is_aligned and (below.height or 0) >= TALLER * (above.height or 0)
