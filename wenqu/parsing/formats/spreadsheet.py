"""A worksheet or CSV file that is simply a table, rather than questions or triples."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from wenqu import sheets
from wenqu.parsing.blocks import Block, Cell, Paragraph, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.characters import clean
from wenqu.parsing.formats.signatures import damaged
from wenqu.parsing.tables.grid import check_size

_Grid = list[list[Cell]]


def parse(data: bytes, rules: Conventions, suffix: str) -> Iterator[Block]:
    try:
        found = sheets.read_tables(data, suffix, rules.language)
    except sheets.BadSheet as error:
        raise damaged() from error
    for sheet in found:
        parts = _parts(_grid(sheet), [row.number for row in sheet.rows], rules)
        blocks = [block for part in parts for block in _blocks(part, rules)]
        if sheet.name and not rules.unnamed_sheet.match(sheet.name):
            blocks = [Paragraph(clean(sheet.name), level=1), *_under_title(blocks, rules)]
        yield from blocks


def _under_title(blocks: list[Block], rules: Conventions) -> list[Block]:
    """Of two lines over a sheet's one table, the second is its caption and the first a heading."""
    match blocks:
        case [Paragraph() as title, Paragraph() as second, Table(), *rest]:
            is_alone = not any(isinstance(block, Table) for block in rest)
            is_caption = rules.caption.match(title.text) or rules.table_unit.match(second.text)
            if is_alone and not is_caption and rules.looks_like_heading(title.text):
                return [replace(title, level=2), *blocks[1:]]
    return blocks


def _grid(sheet: sheets.Table) -> _Grid:
    width = max((len(row.cells) for row in sheet.rows), default=0)
    check_size(width * len(sheet.rows))
    rows = {row.number: [Cell(clean(row.cell(i))) for i in range(width)] for row in sheet.rows}
    last = max(rows, default=0)
    for merge in sheet.merges:
        covered = [rows[n] for n in range(merge.top, min(merge.bottom, last) + 1) if n in rows]
        for row in covered:
            for column in range(merge.left, min(merge.right + 1, width)):
                row[column] = covered[0][merge.left]
    return list(rows.values())


def _parts(grid: _Grid, numbers: list[int], rules: Conventions) -> Iterator[_Grid]:
    """An empty row ends a table only if a title and a header come next."""
    starts = [
        index
        for index in range(1, len(grid) - 2)
        if numbers[index] > numbers[index - 1] + 1
        and len(_said(grid[index])) == 1
        and _is_header(grid[index + 1], grid[index + 2], rules)
    ]
    return (grid[start:end] for start, end in pairwise([0, *starts, len(grid)]))


def _is_header(row: list[Cell], below: list[Cell], rules: Conventions) -> bool:
    def has_numbers(cells: list[Cell]) -> bool:
        return any(rules.quantity.match(cell.text) for cell in cells)

    return len(_said(row)) > 1 and not has_numbers(row) and has_numbers(below)


def _blocks(grid: _Grid, rules: Conventions) -> Iterator[Block]:
    """Lines above the header and under the last row are text: a title, a unit, a remark."""
    filled = [index for index, row in enumerate(grid) if len(_said(row)) > 1]
    start = next((index for index in filled if not _is_preamble(grid[index], rules)), None)
    if start is None:
        yield from _lines(grid)
        return
    end = filled[-1] + 1
    yield from _lines(grid[:start])
    rows = _with_units(_with_groups(grid[start:end], rules), rules)
    yield Table(tuple(map(tuple, rows)))
    yield from _lines(grid[end:])


def _with_groups(grid: _Grid, rules: Conventions) -> _Grid:
    """CSV loses merges, which leaves a header over several columns in the first of them."""
    if len(grid) < 3 or not _is_header(grid[1], grid[2], rules):
        return grid
    top, below = list(grid[0]), grid[1]
    for column in range(1, len(top)):
        if not top[column].text and below[column].text and below[column - 1].text:
            top[column] = top[column - 1]
    return [top, *grid[1:]]


def _with_units(grid: _Grid, rules: Conventions) -> _Grid:
    """A row of units under the header belongs to it, or the values would lose them."""
    if len(grid) < 3 or len({*grid[0]}) < len(grid[0]):
        return grid
    units = [cell.text.strip("-—/()（）") for cell in grid[1]]
    columns = [(unit, cell.text) for unit, cell in zip(units, grid[2], strict=True) if unit]
    if not all(rules.unit_name.match(unit) and rules.quantity.match(v) for unit, v in columns):
        return grid
    named = zip(grid[0], units, strict=True)
    return [[Cell(f"{c.text}({unit})") if unit else c for c, unit in named], *grid[2:]]


def _is_preamble(row: list[Cell], rules: Conventions) -> bool:
    """Such as "issued by: … date: …"."""
    return all(rules.field.match(text) for text in _said(row))


def _lines(rows: _Grid) -> Iterator[Paragraph]:
    cells = dict.fromkeys(cell for row in rows for cell in row)
    return (Paragraph(line) for cell in cells for line in cell.text.split("\n") if line.strip())


def _said(row: list[Cell]) -> list[str]:
    return [cell.text for cell in dict.fromkeys(row) if cell.text]
