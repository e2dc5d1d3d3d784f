"""Plain text: a paragraph a line, unless the lines were wrapped."""

from collections import deque
from collections.abc import Iterator

from wenqu.parsing.blocks import Block, Paragraph
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.characters import clean
from wenqu.parsing.formats.latex import without_latex
from wenqu.parsing.formats.lines import decode, rejoined, take_structure


def parse(data: bytes, rules: Conventions) -> Iterator[Block]:
    return rejoined(_blocks(deque(decode(data, rules).splitlines()), rules), rules)


def _blocks(lines: deque[str], rules: Conventions) -> Iterator[Block]:
    def plain(text: str) -> str:
        return clean(without_latex(text, rules))

    while lines:
        yield from take_structure(lines, plain) or [Paragraph(plain(lines.popleft()))]
