"""Which numbered paragraphs are the document's own sections, and not the items of a list."""

from collections.abc import Sequence
from dataclasses import dataclass

from wenqu.parsing.blocks import Block, Paragraph
from wenqu.parsing.conventions import Conventions

FEWEST = 3
# The share of the document's text that lies between the first section and the last, at least.
COVERED = 0.5
# So many lists are tried as the beginning.
STARTS = 20
LONGEST_LIST = 500


@dataclass(frozen=True)
class _Numbered:
    index: int
    number: int
    look: tuple[int, bool]


def numbered_sections(blocks: Sequence[Block], rules: Conventions) -> frozenset[int]:
    """The places of the paragraphs whose opening number is a section's."""
    return _spine(blocks, rules) | _headed(blocks, rules)


def _headed(blocks: Sequence[Block], rules: Conventions) -> frozenset[int]:
    """A heading's number has a stop or a neighbour, which that of "24 Hour Helpline" lacks."""
    headings = {i: b.text for i, b in enumerate(blocks) if isinstance(b, Paragraph) and b.level}
    found = {i: own for i, text in headings.items() if (own := rules.chapter_number.match(text))}
    near = {int(own["label"]) + step for own in found.values() for step in (-1, 1)}
    return frozenset(i for i, own in found.items() if "." in own[0] or int(own["label"]) in near)


def _spine(blocks: Sequence[Block], rules: Conventions) -> frozenset[int]:
    """The places of the paragraphs that count 1, 2, 3 through most of the document."""
    texts = [b.text if isinstance(b, Paragraph) and not b.is_verbatim else "" for b in blocks]
    if not rules.numbered_sections or sum(bool(rules.article.match(t)) for t in texts) > 1:
        return frozenset()
    numbered = [
        _Numbered(index, int(found["label"]), (block.level, rules.looks_like_heading(block.text)))
        for index, block in enumerate(blocks)
        if isinstance(block, Paragraph)
        and block.depth < 2
        and (found := rules.chapter_number.match(texts[index]))
    ]
    starts = [place for place, each in enumerate(numbered) if each.number == 1][:STARTS]
    best = max((_counted(numbered[start:]) for start in starts), key=_extent, default=[])
    if len(best) < FEWEST:
        return frozenset()
    # A last section that has a title has its text below it.
    end = len(texts) if rules.looks_like_heading(texts[best[-1]]) else best[-1] + 1
    is_list = _extent(best) == len(best)
    covered = sum(map(len, texts[best[0] : best[-1] + 1 if is_list else end]))
    is_led_in = best[0] and rules.lead_in.search(texts[best[0] - 1])
    if is_list and is_led_in and covered <= rules.scaled(LONGEST_LIST):
        return frozenset()
    return frozenset(best if covered >= COVERED * sum(map(len, texts)) else ())


def _counted(numbered: list[_Numbered]) -> list[int]:
    """From the first onwards, past the lists within a section that count from 1 again."""
    outer = [numbered[0]]
    inner: _Numbered | None = None
    for each in numbered[1:]:
        in_list = inner and each.number == inner.number + 1 and each.look == inner.look
        is_near = inner and (each.index == inner.index + 1 or each.look != outer[-1].look)
        if each.number == 1 or (in_list and is_near):
            inner = each
        elif each.number == outer[-1].number + 1:
            outer.append(each)
            inner = None
    return [each.index for each in outer]


def _extent(places: list[int]) -> int:
    return places[-1] - places[0] + 1
