"""An HTML table, as Markdown from converters and OCR embeds it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from wenqu.parsing.blocks import Block, Cell, Paragraph, Table
from wenqu.parsing.formats.characters import superscript
from wenqu.parsing.tables.grid import check_size, rectangular

TAGS = (
    "a|b|big|blockquote|body|br|caption|center|code|col|colgroup|del|details|div|em|font|h[1-6]|hr"
    "|html|i|img|ins|kbd|li|mark|ol|p|pre|s|section|small|span|strong|sub|summary|sup|table|tbody"
    "|td|tfoot|th|thead|tr|u|ul"
)
# In "1<Q<3" nothing is a tag, though a browser would think so.
STRAY_BRACKET = re.compile(rf"<(?!/?(?:{TAGS})(?:\s[^<>]*)?/?>)", re.IGNORECASE)
SUPERSCRIPT = re.compile(r"<sup>([^<]*)</sup>", re.IGNORECASE)
_BREAKS = {"br", "p", "div", "li", "td", "th", "tr"}


@dataclass(frozen=True)
class _Source:
    rows: int
    columns: int
    parts: list[str] = field(default_factory=list)


class _Reader(HTMLParser):
    """Collects the outer table's cells; a nested table is text of its cell."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[_Source]] = []
        self.caption: list[str] = []
        self._parts = self.caption
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._depth += tag == "table"
        if self._depth == 1 and tag in ("tr", "td", "th"):
            if tag == "tr" or not self.rows:
                self.rows.append([])
            if tag != "tr":
                spans = dict(attrs)
                cell = _Source(_span(spans.get("rowspan")), _span(spans.get("colspan")))
                self.rows[-1].append(cell)
                self._parts = cell.parts
        elif tag in _BREAKS:
            self._parts.append(" ")

    def handle_endtag(self, tag: str) -> None:
        self._depth -= tag == "table"

    def handle_data(self, data: str) -> None:
        self._parts.append(data)


def html_table(source: str, plain: Callable[[str], str]) -> Iterator[Block]:
    reader = _Reader()
    reader.feed(STRAY_BRACKET.sub("&lt;", SUPERSCRIPT.sub(lambda m: superscript(m[1]), source)))
    reader.close()
    if caption := plain(" ".join("".join(reader.caption).split())):
        yield Paragraph(caption)
    yield Table(rectangular(_grid(reader.rows, plain)))


def _grid(rows: list[list[_Source]], plain: Callable[[str], str]) -> list[list[Cell]]:
    grid: list[dict[int, Cell]] = [{} for _ in rows]
    size = 0
    for top, row in enumerate(rows):
        left = 0
        for source in row:
            while left in grid[top]:
                left += 1
            covered = grid[top : top + source.rows]
            size += len(covered) * source.columns
            check_size(max(size, (left + source.columns) * len(rows)))
            cell = Cell(plain(" ".join("".join(source.parts).split())))
            for line in covered:
                line.update(dict.fromkeys(range(left, left + source.columns), cell))
    return [[line.get(i) or Cell("") for i in range(max(line, default=-1) + 1)] for line in grid]


def _span(value: str | None) -> int:
    # Browsers cap a column span at 1,000.
    return min(max(int(value), 1), 1000) if value and value.isdecimal() and len(value) < 9 else 1
