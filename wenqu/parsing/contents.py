"""A table of contents matches every search and answers nothing, so it is dropped."""

import re

from wenqu.parsing.blocks import Block, Paragraph
from wenqu.parsing.conventions import Conventions

LONGEST_ENTRY = 80
_LAYOUT = re.compile(r"[\s•]")
_PAGE = re.compile(r"\s\d{1,4}$")


def without_contents(blocks: list[Block], rules: Conventions) -> list[Block]:
    texts = [block.text if isinstance(block, Paragraph) else "" for block in blocks]
    last_seen = {_key(text): index for index, text in enumerate(texts)}
    kept: list[Block] = []
    inside = False
    for index, text in enumerate(texts):
        if rules.contents.match(text):
            inside = True
        elif not rules.contents_entry.search(text):
            inside = inside and _is_entry(text, last_seen[_key(text)] > index, rules)
            if not inside:
                kept.append(blocks[index])
    return kept


def _is_entry(text: str, recurs: bool, rules: Conventions) -> bool:
    if not 0 < len(text) <= rules.scaled(LONGEST_ENTRY) or rules.closed.search(text):
        return False
    return recurs or bool(_PAGE.search(text))


def _key(text: str) -> str:
    return _LAYOUT.sub("", text)
