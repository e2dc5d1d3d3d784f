"""The caption above a table, with its unit."""

import re
from dataclasses import replace

from wenqu.parsing.blocks import Block, Paragraph, Table
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.tables.grid import squeezed

LONGEST = 120
LONGEST_UNNUMBERED = 30
# A caption, its second line and its unit.
MOST_LINES = 3


def captioned(
    before: list[Block], table: Table, previous: Table | None, rules: Conventions
) -> Table:
    """The table with its caption, whose lines are removed from the end of `before`."""
    lines = _caption_lines(before, rules) or _unnumbered_lines(before, rules)
    del before[len(before) - len(lines) :]
    if previous and _continues(lines, table, previous, before, rules):
        return replace(table, caption=previous.caption, is_continued=True)
    return replace(table, caption=_worded(lines, rules))


def _caption_lines(before: list[Block], rules: Conventions) -> list[str]:
    lines: list[str] = []
    for block in reversed(before[-MOST_LINES:]):
        if not isinstance(block, Paragraph) or len(block.text) > rules.scaled(LONGEST):
            break
        text = block.text
        if banner := rules.caption_banner.match(text):
            return _under_banner(before, banner["caption"].strip(), lines, rules)
        is_sentence = rules.closed.search(text) and not rules.lead_in.search(text)
        if is_sentence or rules.is_numbered(text):
            break
        if rules.caption.match(text) or rules.continued.match(text):
            return [text, *lines]
        if block.level:
            break
        lines.insert(0, text)
    return []


def _unnumbered_lines(before: list[Block], rules: Conventions) -> list[str]:
    """A bare name, a unit, or both. A document's first line is left to be its title."""
    lines: list[str] = []
    for block in reversed(before[max(1, len(before) - 2) :]):
        if not isinstance(block, Paragraph) or block.level or block.is_title or block.is_verbatim:
            break
        text = block.text
        if not lines and rules.table_unit.match(text):
            lines = [text]
            continue
        marks = (rules.closed, rules.punctuated, rules.field)
        is_name = not (block.depth or rules.opens_block(text) or any(m.search(text) for m in marks))
        is_short = len(text) <= rules.scaled(LONGEST_UNNUMBERED)
        if is_name and is_short and not rules.chapter_number.match(text):
            lines.insert(0, text)
        break
    return lines


def _under_banner(
    before: list[Block], caption: str, lines: list[str], rules: Conventions
) -> list[str]:
    """The printed caption, with its number, may stand above the converter's copy."""
    above = before[-len(lines) - 2 : -len(lines) - 1]
    printed = above[0].text if above and isinstance(above[0], Paragraph) else ""
    if rules.caption.match(printed) and printed.endswith(caption):
        return [printed, "", *lines]
    return [caption, *lines]


def _continues(
    lines: list[str], table: Table, previous: Table, before: list[Block], rules: Conventions
) -> bool:
    if not lines:
        return before[-1] is previous and squeezed(table.rows[0]) == squeezed(previous.rows[0])
    if not rules.continued.search(lines[0]):
        return False
    number = _digits(lines[0], rules)
    return not number or number == _digits(previous.caption, rules)


def _digits(text: str, rules: Conventions) -> list[str]:
    return re.findall(r"\d+", _label(text, rules))


def _label(text: str, rules: Conventions) -> str:
    found = rules.caption.match(text)
    return rules.label(found["label"]) if found else ""


def _worded(lines: list[str], rules: Conventions) -> str:
    text = rules.join([" ".join(line.split()) for line in lines])
    if found := rules.caption.match(text):
        text = f"{_label(text, rules)} {text[found.end() :].strip(' ：:')}".strip()
    if unit := rules.table_unit.search(text):
        name = f"({(unit['unit'] or unit['sign']).strip()})"
        text = rules.gap.join(filter(None, [text[: unit.start()].strip(), name]))
    return text
