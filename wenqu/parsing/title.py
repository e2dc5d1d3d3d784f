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
        or _subject(cover, rules)
        or _largest(cover, blocks, rules)
    )
    if not found and (pair := _name_and_kind(blocks, rules)):
        return pair, blocks[2:]
    found = found or _first_line(blocks, rules)
    if found is None or len(blocks) == 1:
        return "", blocks
    title = " ".join(rules.subject.sub("", found.text).split())
    return title, [block for block in blocks if block is not found]


def _subject(cover: list[Paragraph], rules: Conventions) -> Paragraph | None:
    """An e-mail's or a memo's, among the lines that say who it is from and to."""
    head = list(takewhile(lambda block: len(block.text) <= rules.scaled(LONGEST), cover))
    if not any(rules.sender.match(block.text) for block in head):
        return None
    return next((block for block in head if rules.subject.match(block.text)), None)


def _name_and_kind(blocks: list[Block], rules: Conventions) -> str:
    """Two unmarked lines make one title: "Oak House", and below it "Terms of Admission"."""
    lines = [b for b in blocks[:2] if isinstance(b, Paragraph) and not b.level]
    if len(lines) < 2 or len(blocks) < 3:
        return ""
    name, kind = lines
    is_name = rules.whole.search(name.text.rstrip(".")) and not rules.field.match(name.text)
    if not is_name or rules.document_kind.match(name.text) or rules.opens_block(name.text):
        return ""
    is_kind = _could_be_title(kind, rules) and rules.document_kind.match(kind.text)
    return f"{name.text}{rules.row.after_header}{kind.text}" if is_kind else ""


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
