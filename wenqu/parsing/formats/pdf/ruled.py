"""Tables drawn with lines."""

from bisect import bisect_right
from collections import defaultdict
from typing import Any

from pdfplumber.page import Page as Source

from wenqu.parsing.blocks import Cell, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.pdf.geometry import Grid, Text
from wenqu.parsing.formats.pdf.runs import lines, runs
from wenqu.parsing.tables.grid import check_size

# Finding cells takes quadratic time in the lines, and a page with more than this is a drawing.
MOST_EDGES = 6000
# A filled rectangle thinner than this, in points, is a line; a thicker one is shading.
THICKEST_RULE = 3
# With less of its cells filled, a grid is a chart or a diagram.
LEAST_FILLED = 0.15

Bounds = tuple[float, float, float, float]


def take_tables(
    source: Source, characters: list[Text], rules: Conventions
) -> tuple[list[Grid], list[Text]]:
    """The page's tables, and the characters outside them."""
    if not characters:
        return [], []
    ruled = source.filter(_is_rule)
    if not 0 < len(ruled.edges) <= MOST_EDGES:
        return [], characters
    grids = []
    shift = source.bbox[1]
    for found in ruled.find_tables():
        cells = [(x0, top - shift, x1, bottom - shift) for x0, top, x1, bottom in found.cells]
        grid, outside = grid_of(cells, characters, source.page_number, rules)
        if grid:
            grids.append(grid)
            characters = outside
    return grids, characters


def _is_rule(shape: dict[str, Any]) -> bool:
    if shape["object_type"] not in ("line", "rect", "curve"):
        return False
    return bool(shape["stroke"] or min(shape["width"], shape["height"]) < THICKEST_RULE)


def grid_of(
    cells: list[Bounds], characters: list[Text], page: int, rules: Conventions
) -> tuple[Grid | None, list[Text]]:
    xs = sorted({x for cell in cells for x in cell[::2]})
    ys = sorted({y for cell in cells for y in cell[1::2]})
    if len(xs) < 3:
        return None, characters
    check_size(len(xs) * len(ys))
    owners = {
        (row, column): cell
        for cell in cells
        for row in range(ys.index(cell[1]), ys.index(cell[3]))
        for column in range(xs.index(cell[0]), xs.index(cell[2]))
    }
    contents: dict[Bounds | None, list[Text]] = defaultdict(list)
    for character in characters:
        place = bisect_right(ys, character.middle) - 1, bisect_right(xs, character.centre) - 1
        contents[owners.get(place)].append(character)
    made = {cell: Cell(_cell_text(contents[cell], rules)) for cell in cells}
    if sum(bool(cell.text) for cell in made.values()) < max(2, LEAST_FILLED * len(cells)):
        return None, characters
    rows = tuple(
        tuple(made[owners[y, x]] if (y, x) in owners else Cell("") for x in range(len(xs) - 1))
        for y in range(len(ys) - 1)
    )
    return Grid(xs[0], ys[0], xs[-1], ys[-1], Table(rows, (page,) * len(rows))), contents[None]


def _cell_text(characters: list[Text], rules: Conventions) -> str:
    texts = [" ".join(run.text for run in line) for line in lines(runs(characters, rules))]
    pairs = zip(["", *texts], texts, strict=False)
    return "".join(
        ("\n" if before and rules.opens_block(text) else rules.separator(before, text)) + text
        for before, text in pairs
    )
