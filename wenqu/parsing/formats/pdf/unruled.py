"""Tables without vertical lines, which show only in how their cells line up."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby

from wenqu.parsing.blocks import Cell, Table
from wenqu.parsing.formats.pdf.geometry import Grid, Item, Text
from wenqu.parsing.formats.pdf.runs import merged

FEWEST_ROWS = 3
FEWEST_COLUMNS = 3


def with_tables(lines: Iterable[list[Text]], page: int) -> Iterator[Item]:
    """Whole lines, with a grid in place of each block of them that lines up."""
    for is_divided, group in groupby(lines, lambda line: len(line) >= FEWEST_COLUMNS):
        block = list(group)
        if is_divided and (grid := _grid(block, page)):
            yield grid
        else:
            yield from (merged(line, " ".join(r.text for r in line), len(line)) for line in block)


def _grid(block: list[list[Text]], page: int) -> Grid | None:
    lefts, right = _columns(block)
    placed = [{bisect_right(lefts, run.left) - 1: run.text for run in line} for line in block]
    # A value under the wrong header is worse than plain text, so nothing may be in doubt: one run
    # to a cell, a name over every column, and no name that is itself a measurement.
    if len(block) < FEWEST_ROWS or any(
        len(p) != len(b) for p, b in zip(placed, block, strict=True)
    ):
        return None
    names = [placed[0].get(column, "") for column in range(1, len(lefts))]
    if not all(
        (name.isdigit() and len(name) == 4) or any(map(str.isalpha, name)) for name in names
    ):
        return None
    rows = tuple(tuple(Cell(row.get(i, "")) for i in range(len(lefts))) for row in placed)
    table = Table(rows, (page,) * len(rows), knows_merges=False)
    return Grid(lefts[0], block[0][0].top, right, block[-1][0].bottom, table)


def _columns(block: list[list[Text]]) -> tuple[list[float], float]:
    """The left edge of each band that the runs cover, and the right edge of the last."""
    lefts, right = [], float("-inf")
    for run in sorted((run for line in block for run in line), key=lambda run: run.left):
        if run.left > right:
            lefts.append(run.left)
        right = max(right, run.right)
    return lefts, right
