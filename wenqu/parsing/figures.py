"""Which paragraph a picture illustrates."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from wenqu.parsing import limits
from wenqu.parsing.blocks import Block, Paragraph, Picture
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.passage import Figure


def with_figures(found: Sequence[Block | Picture], rules: Conventions) -> list[Block]:
    """It goes with its caption, or else with the paragraph before it, or else the one after."""
    blocks: list[Block] = []
    waiting: list[Figure] = []
    made, size = cache(_figure), 0
    for item in found:
        if isinstance(item, Picture):
            if size < limits.FIGURE_BYTES and (figure := made(item)):
                waiting.append(figure)
                size += len(figure.data)
            continue
        if waiting and isinstance(item, Paragraph):
            is_after_text = bool(blocks) and isinstance(blocks[-1], Paragraph)
            if rules.figure_caption.match(item.text) or not is_after_text:
                item = _illustrated(item, waiting)
                waiting = []
        if waiting and blocks and isinstance(last := blocks[-1], Paragraph):
            blocks[-1], waiting = _illustrated(last, waiting), []
        blocks.append(item)
    if waiting and blocks and isinstance(last := blocks[-1], Paragraph):
        blocks[-1] = _illustrated(last, waiting)
    return blocks


def _illustrated(paragraph: Paragraph, figures: list[Figure]) -> Paragraph:
    return replace(paragraph, figures=(*paragraph.figures, *figures))


def _figure(picture: Picture) -> Figure | None:
    from wenqu.parsing.images import as_figure, shown

    return as_figure(shown(picture))
