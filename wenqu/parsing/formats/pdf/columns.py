"""The reading order of a page."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wenqu.parsing.formats.pdf.geometry import Column, Grid, Item, Page, Text
from wenqu.parsing.formats.pdf.runs import lines
from wenqu.parsing.formats.pdf.unruled import with_tables

# A column has this many lines of this many ems, at least; fewer or shorter are a table's cells.
FEWEST_LINES = 3
SHORTEST_LINE = 9
# A column this much narrower than its neighbour is a side bar.
ASIDE = 0.6
GUTTER_STEP = 4
MOST_STEPS = 400


def columns(pages: list[Page]) -> Iterator[Column]:
    gutter = None
    for page in pages:
        texts = [item for item in page.items if isinstance(item, Text)]
        # A last page may have too few lines to show its columns.
        gutter = _gutter(texts) or (gutter if gutter and _divides(gutter, texts) else None)
        yield from _page_columns(page, gutter)


def _divides(gutter: float, texts: list[Text]) -> bool:
    sides = {text.left > gutter for text in texts}
    return len(sides) == 2 and not any(text.left <= gutter <= text.right for text in texts)


def _page_columns(page: Page, gutter: float | None) -> Iterator[Column]:
    if gutter is None:
        if page.items:
            yield _column(page, page.items, page.items)
        return
    sides = [
        [item for item in page.items if item.right <= gutter],
        [item for item in page.items if item.left >= gutter],
    ]
    widths = [max(i.right for i in side) - min(i.left for i in side) for side in sides]
    ordered = sorted(page.items, key=lambda item: item.top)
    across = [item for item in ordered if item.left < gutter < item.right]

    def spans(item: Item) -> bool:
        return any(item is wide or _same_line(item, wide) for wide in across)

    for is_wide, run in groupby(ordered, spans):
        band = list(run)
        if is_wide:
            yield _column(page, band, page.items)
            continue
        halves = [i for i in band if i.right <= gutter], [i for i in band if i.left >= gutter]
        for half, side, width in zip(halves, sides, widths, strict=True):
            if half:
                yield _column(page, half, side, is_aside=width < max(widths) * ASIDE)


def _same_line(item: Item, wide: Item) -> bool:
    return isinstance(wide, Text) and wide.top < item.middle < wide.bottom


def _gutter(texts: list[Text]) -> float | None:
    """Where two columns of running text meet, if the page has them."""
    prose = [text for text in texts if text.width > SHORTEST_LINE * text.size]
    if len(prose) < 2 * FEWEST_LINES:
        return None
    start, end = min(text.right for text in prose), max(text.left for text in prose)
    step = max(GUTTER_STEP, (end - start) / MOST_STEPS)
    best, best_score = None, 1
    for x in (start + step * (index + 0.5) for index in range(int((end - start) / step))):
        left = [text for text in prose if text.right <= x]
        right = [text for text in prose if text.left >= x]
        if min(len(left), len(right)) < FEWEST_LINES:
            continue
        top = max(min(text.top for text in side) for side in (left, right))
        bottom = min(max(text.bottom for text in side) for side in (left, right))
        beside = [sum(top <= text.middle <= bottom for text in side) for side in (left, right)]
        crossing = sum(t.left < x < t.right and top <= t.middle <= bottom for t in texts)
        # The rightmost of equals, since punctuation may hang out of the left column.
        if min(beside) >= FEWEST_LINES and (score := min(beside) - 2 * crossing) >= best_score:
            best, best_score = x, score
    return best


def _column(
    page: Page, items: Sequence[Item], extent: Sequence[Item], is_aside: bool = False
) -> Column:
    whole = with_tables(lines(item for item in items if isinstance(item, Text)), page.number)
    ordered: list[Item] = [*whole, *(item for item in items if isinstance(item, Grid))]
    ordered.sort(key=lambda item: item.top)
    texts = [item for item in extent if isinstance(item, Text)] or extent
    left, right = min(item.left for item in texts), max(item.right for item in texts)
    return Column(page.number, left, right, tuple(ordered), is_aside)
