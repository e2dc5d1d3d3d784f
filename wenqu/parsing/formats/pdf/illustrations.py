"""Figures and displayed formulas, cut out of a picture of their page."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from PIL import Image, ImageOps

from wenqu.parsing import limits
from wenqu.parsing.blocks import Picture
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.pdf.geometry import Box, Column, Item, Page, Text
from wenqu.parsing.images import as_figure, shown
from wenqu.parsing.passage import Figure
from wenqu.parsing.progress import counted

Render = Callable[[Page], Image.Image]

# In ems.
SHORTEST_FIGURE = 4
FORMULA_REACH = 2.5
# A picture in the same place on this many pages is a logo or a watermark.
FEWEST_REPEATS = 3
# In points, from a neighbouring line.
CLEARANCE = 2
# In pixels.
BORDER = 16


def illustrated(
    columns: list[Column], pages: list[Page], rules: Conventions, render: Render | None
) -> list[Column]:
    """Each figure goes with its caption or its number, or else with the line above it."""
    by_page = defaultdict(list)
    for column in columns:
        by_page[column.page].append(column)
    repeats = Counter(box for page in pages for box in set(page.pictures))
    figures: dict[tuple[int, Item], list[Figure]] = defaultdict(list)
    size = 0
    for page in counted(pages):
        pictures = [box for box in page.pictures if repeats[box] < FEWEST_REPEATS]
        regions = _regions(by_page[page.number], pictures, rules)
        if regions and size < limits.FIGURE_BYTES and (image := _picture_of(page, render)):
            for line, region in regions:
                if figure := _cut(image, region, image.height / page.height):
                    figures[page.number, line].append(figure)
                    size += len(figure.data)

    def given(item: Item, page: int) -> Item:
        found = figures.get((page, item)) if isinstance(item, Text) else None
        return replace(item, figures=tuple(found)) if found and isinstance(item, Text) else item

    return [replace(c, items=tuple(given(item, c.page) for item in c.items)) for c in columns]


def _picture_of(page: Page, render: Render | None) -> Image.Image | None:
    if page.scan:
        return shown(Picture(page.scan.data))
    return render(page) if render else None


def _regions(
    columns: list[Column], pictures: list[Box], rules: Conventions
) -> list[tuple[Text, Box]]:
    regions = [region for column in columns for region in _labelled(column, columns, rules)]
    lines = [item for column in columns for item in column.items if isinstance(item, Text)]
    for box in pictures:
        is_backdrop = any(box.holds(line) for line in lines)
        if lines and not is_backdrop and not any(region.holds(box) for _, region in regions):
            above = [line for line in lines if line.middle < box.top and line.left < box.right]
            regions.append((max(above, key=lambda line: line.top, default=lines[0]), box))
    return regions


def _labelled(
    column: Column, others: list[Column], rules: Conventions
) -> Iterator[tuple[Text, Box]]:
    """A figure fills the space above its caption, or between that and the name of its source."""
    left = max((other.right for other in others if other.right <= column.left), default=0.0)
    right = min((other.left for other in others if other.left >= column.right), default=math.inf)
    top, caption = 0.0, None
    for index, line in enumerate(column.items):
        if not isinstance(line, Text):
            top, caption = line.bottom, None
        elif rules.figure_caption.match(line.text) or rules.figure_source.match(line.text):
            label = line if rules.figure_caption.match(line.text) else caption
            is_filled = line.top - top > SHORTEST_FIGURE * line.size
            if label and is_filled:
                yield label, Box(left, top, right, line.top - CLEARANCE)
            top, caption = line.bottom + CLEARANCE, None if is_filled else label
        elif _is_prose(line, column, rules):
            if _is_formula(line, column, rules):
                reach = FORMULA_REACH * line.size
                below = (i.top for i in column.items[index + 1 :] if _is_prose(i, column, rules))
                bottom = min(line.bottom + reach, next(below, math.inf) - CLEARANCE)
                yield line, Box(left, max(top, line.top - reach), right, bottom)
            top, caption = line.bottom + CLEARANCE, None


def _is_formula(line: Text, column: Column, rules: Conventions) -> bool:
    is_flush = column.right - line.right < 3 * line.size
    is_set_apart = line.runs > 1 or "…" in line.text
    return is_flush and is_set_apart and bool(rules.formula_number.search(line.text))


def _is_prose(item: Item, column: Column, rules: Conventions) -> bool:
    if not isinstance(item, Text):
        return True
    is_full = item.runs == 1 and item.width > (column.right - column.left) * 0.7
    marks = rules.closed.search(item.text) or rules.legend.match(item.text)
    is_numbered = item.left < column.left + 3 * item.size and rules.is_numbered(item.text)
    return bool(is_full or marks or is_numbered or _is_formula(item, column, rules))


def _cut(image: Image.Image, region: Box, scale: float) -> Figure | None:
    left, top = max(region.left * scale, 0), max(region.top * scale, 0)
    right = min(region.right * scale, image.width)
    bottom = min(region.bottom * scale, image.height)
    if right <= left or bottom <= top:
        return None
    part = image.crop((left, top, right, bottom))
    ink = ImageOps.invert(part).getbbox()
    return as_figure(ImageOps.expand(part.crop(ink), BORDER, "white")) if ink else None
