"""A PDF marks its headings only by printing them larger."""

from collections import Counter

from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.pdf.geometry import Column, Text

# How much larger than the body a heading is printed, at least; any larger will do if numbered.
LARGER = 1.15
LONGEST = 50
# With more pages than this, a size that only the first page uses belongs to a cover.
MOST_PAGES_UNCOVERED = 2


class Headings:
    def __init__(self, columns: list[Column], rules: Conventions) -> None:
        lines = [(c.page, line) for c in columns for line in c.items if isinstance(line, Text)]
        sizes: Counter[int] = Counter()
        for _, line in lines:
            sizes[round(line.size)] += len(line.text)
        self._rules = rules
        self._body = max(sizes, key=sizes.__getitem__, default=0)
        larger = sorted((size for size in sizes if size > self._body), reverse=True)
        self._levels = {size: level for level, size in enumerate(larger, 1)}

        front = [line for page, line in lines if page == 1]
        self._display = {round(line.size) for line in front}
        if any(rules.closed.search(line.text) for line in front):
            later = {round(line.size) for page, line in lines if page > 1}
            is_long = columns[-1].page > MOST_PAGES_UNCOVERED
            self._display = {max(self._display)} | (self._display - later if is_long else set())

    def level(self, text: str, size: float, page: int) -> int:
        """From 1, or 0 for body text and for the display type of the first page."""
        rules, points = self._rules, round(size)
        if (page == 1 and points in self._display) or not self._reads_as_heading(text):
            return 0
        is_numbered = rules.item_number.match(text) or rules.is_numbered(text)
        return self._levels.get(points, 0) if is_numbered or points > self._body * LARGER else 0

    def _reads_as_heading(self, text: str) -> bool:
        rules = self._rules
        if len(text) > rules.scaled(LONGEST) or sum(map(str.isalpha, text)) < 2:
            return False
        others = (rules.caption, rules.opener, rules.field)
        return not (rules.punctuated.search(text) or any(kind.match(text) for kind in others))
