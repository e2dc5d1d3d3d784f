"""Keeps the items of a list with the item that they stand under."""

from collections.abc import Iterator
from dataclasses import replace

from wenqu.parsing.blocks import Paragraph
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.passage import INDENT
from wenqu.parsing.pieces import LONGEST_LEAD_IN, LONGEST_PARAGRAPH, joined, length_of


def nested(paragraphs: list[Paragraph], rules: Conventions) -> list[Paragraph]:
    """An item and all under it become one paragraph or, if long, several that each repeat it."""
    return [joined(lines) if lines[1:] else lines[0] for lines in _families(paragraphs, rules)]


def _families(paragraphs: list[Paragraph], rules: Conventions) -> Iterator[list[Paragraph]]:
    lines: list[Paragraph] = []
    above: list[Paragraph] = []
    for paragraph in paragraphs:
        above = [parent for parent in above if 0 < parent.depth < paragraph.depth]
        line = replace(paragraph, text=INDENT * len(above) + paragraph.text) if above else paragraph
        is_full = above and length_of([*lines, line]) > rules.scaled(LONGEST_PARAGRAPH)
        if lines and (is_full or not above):
            repeated = above if length_of(above) <= rules.scaled(LONGEST_LEAD_IN) else []
            if lines != repeated:
                yield lines
                lines = [replace(parent, figures=()) for parent in repeated]
        lines.append(line)
        above.append(line)
    if lines:
        yield lines
