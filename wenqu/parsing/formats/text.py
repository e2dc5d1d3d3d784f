"""Plain text: a paragraph a line, unless the lines were wrapped."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import takewhile

from wenqu.parsing.blocks import Block, Cell, Found, Paragraph, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.characters import clean
from wenqu.parsing.formats.latex import formulas_in, without_latex
from wenqu.parsing.formats.lines import Bullets, Plain, decode, rejoined, take_structure
from wenqu.parsing.tables.grid import rectangular

FEWEST_ROWS = 3
_BULLET = re.compile(r"\s*[-*•○◦▪]\s")


def parse(data: bytes, rules: Conventions) -> Iterator[Found]:
    text = decode(data, rules)
    yield from rejoined(_blocks(deque(text.splitlines()), rules), rules)
    yield from formulas_in(text, rules)


def _blocks(lines: deque[str], rules: Conventions) -> Iterator[Block]:
    def plain(text: str) -> str:
        return clean(without_latex(text, rules))

    bullets = Bullets()
    while lines:
        if taken := take_structure(lines, plain) or _take_tabbed(lines, plain, rules):
            yield from taken
            continue
        line = lines.popleft()
        yield Paragraph(plain(line), depth=bullets.depth(line) if _BULLET.match(line) else 0)


def _take_tabbed(lines: deque[str], plain: Plain, rules: Conventions) -> list[Block]:
    """A table pasted from Word or a spreadsheet. A tab after a clause's number is not one."""
    header = lines[0].split("\t")
    if len(header) < 2 or not all(map(str.strip, header)) or rules.opens_block(lines[0]):
        return []
    if any(rules.closed.search(name.strip()) for name in header):
        return []
    rows = list(takewhile(lambda line: line.count("\t") == len(header) - 1, lines))
    if len(rows) < FEWEST_ROWS:
        return []
    cells = [[Cell(plain(text)) for text in lines.popleft().split("\t")] for _ in rows]
    return [Table(rectangular(cells), knows_merges=False)]
