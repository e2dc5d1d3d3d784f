"""Running headers, footers, page numbers and watermarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.pdf.geometry import Page, Text
from wenqu.parsing.formats.pdf.headings import LARGER
from wenqu.parsing.formats.pdf.runs import lines

# The share of the page's height, at top and bottom, where running text may be.
MARGIN = 0.15
MOST_LINES = 3
# In points.
DRIFT = 3
SCAN_DRIFT = 20
WATERMARK_SIZE = 24
# The share of pages that a watermark is on, at least.
NEARLY_ALL = 0.8
_DIGITS = re.compile(r"\d+")

_Key = tuple[str, int]


def without_running_text(pages: list[Page], rules: Conventions) -> list[Page]:
    drift = SCAN_DRIFT if any(page.scan for page in pages) else DRIFT
    seen = Counter(key for p in pages for key in {_key(run, drift, rules) for run in _texts(p)})
    least = 2 if len(pages) < 6 else 3

    def count(run: Text) -> int:
        text, place = _key(run, drift, rules)
        times = sum(seen[text, place + by] for by in (-1, 0, 1))
        is_caption = rules.caption.match(run.text) or rules.table_unit.match(run.text)
        # Lists repeat their items, but only "(c) Harbour Trust." is on nearly every page.
        is_item = rules.item.match(run.text) and rules.closed.search(run.text)
        return 0 if is_caption or (is_item and times < len(pages) * NEARLY_ALL) else times

    echoes = _echoed_headings(pages, drift, least)

    def dropped(page: Page) -> Iterator[Text]:
        for edge in _edges(page):
            yield from _running(edge, lambda run: count(run) >= least or run in echoes, rules)
        large = (run for run in _texts(page) if run.size >= WATERMARK_SIZE)
        yield from (run for run in large if count(run) >= max(least, len(pages) * NEARLY_ALL))

    def kept(page: Page) -> Page:
        running = set(dropped(page))
        return replace(page, items=tuple(item for item in page.items if item not in running))

    return [kept(page) for page in pages]


def _echoed_headings(pages: list[Page], drift: int, least: int) -> set[Text]:
    """A header that names its chapter changes too often to recur, but keeps its place."""
    largest: dict[str, float] = {}
    places: dict[int, list[Text]] = defaultdict(list)
    for page in pages:
        for run in _texts(page):
            largest[run.text] = max(run.size, largest.get(run.text, 0))
        for run in (run for edge in _edges(page) for line in edge for run in line):
            if largest[run.text] > run.size * LARGER and any(map(str.isalpha, run.text)):
                places[round(run.middle / drift)].append(run)
    return {run for runs in places.values() if len(runs) >= least for run in runs}


def _texts(page: Page) -> list[Text]:
    return [item for item in page.items if isinstance(item, Text)]


def _edges(page: Page) -> tuple[list[list[Text]], list[list[Text]]]:
    """The lines in the top and bottom margins, each from the outside in."""
    found = list(lines(_texts(page)))
    top = [line for line in found[:MOST_LINES] if line[0].middle < page.height * MARGIN]
    bottom = [line for line in found[-MOST_LINES:] if line[0].middle > page.height * (1 - MARGIN)]
    return top, bottom[::-1]


def _key(run: Text, drift: int, rules: Conventions) -> _Key:
    text = "".join(run.text.split())
    # Numbers vary in a running header, but are all that tells two clauses or captions apart.
    is_content = rules.opens_block(run.text) or rules.closed.search(text)
    is_exact = is_content and not rules.page_mention.search(run.text)
    return text if is_exact else _DIGITS.sub("0", text), round(run.middle / drift)


def _running(
    edge: list[list[Text]], recurs: Callable[[Text], bool], rules: Conventions
) -> Iterator[Text]:
    is_outermost = True
    for line in edge:
        is_number = is_outermost and rules.page_number.match(" ".join(run.text for run in line))
        if is_number or 2 * sum(map(recurs, line)) >= len(line):
            yield from line
        elif rules.closed.search(line[-1].text):
            # The body has begun.
            return
        else:
            is_outermost = False
