"""A document's own title."""

from itertools import takewhile

from wenqu.parsing.blocks import Block, Paragraph
from wenqu.parsing.conventions import Conventions

LONGEST = 60
# A standard's cover prints this many lines, at most, down to its name.
COVER_BLOCKS = 20
# How much larger than the body a title is printed, at least.
EMPHASIS = 1.15


def take_title(blocks: list[Block], rules: Conventions) -> tuple[str, list[Block]]:
    """The title, if there is one, and the other blocks."""
    cover = [
        block
        for block in blocks[:COVER_BLOCKS]
        if isinstance(block, Paragraph) and block.page == blocks[0].page
    ]
    found = (
        next((block for block in cover if block.is_title), None)
        or _largest(cover, blocks, rules)
        or _first_line(blocks, rules)
    )
    if found is None or len(blocks) == 1:
        return "", blocks
    return " ".join(found.text.split()), [block for block in blocks if block is not found]


def _could_be_title(block: Paragraph, rules: Conventions) -> bool:
    text = block.text
    return len(text) <= rules.scaled(LONGEST) and not (
        block.is_verbatim
        or rules.closed.search(text)
        or rules.opens_block(text)
        or rules.not_title.match(text)
        or (not block.level and rules.chapter_number.match(text))
    )


def _largest(cover: list[Paragraph], blocks: list[Block], rules: Conventions) -> Paragraph | None:
    sizes = sorted(block.size for block in blocks if isinstance(block, Paragraph))
    before_body = takewhile(lambda block: not block.level, cover)
    candidates = [block for block in before_body if _could_be_title(block, rules)]
    best = max(candidates, key=lambda block: block.size, default=None)
    return best if best and best.size > sizes[len(sizes) // 2] * EMPHASIS else None


def _first_line(blocks: list[Block], rules: Conventions) -> Paragraph | None:
    first = blocks[0] if blocks else None
    if not isinstance(first, Paragraph) or not _could_be_title(first, rules):
        return None
    if not first.level:
        return None if rules.punctuated.search(first.text) else first
    has_sibling = any(
        isinstance(block, Paragraph)
        and 0 < block.level <= first.level
        and not (rules.is_numbered(block.text) or rules.chapter_number.match(block.text))
        for block in blocks[1:]
    )
    return None if has_sibling else first
