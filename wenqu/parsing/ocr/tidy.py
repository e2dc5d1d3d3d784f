"""What OCR cannot tell of a line by itself: its size, and whether a number beside it is text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.pdf.geometry import Text
from wenqu.parsing.ocr.engine import Line

# In points. Every scanned page is scaled to have it.
BODY_SIZE = 10.5
FEWEST_SQUARES = 5
# A block of justified text has at least so many lines of so many ems.
FEWEST_FULL_LINES, SHORTEST_FULL_LINE = 6, 15


def size_of(line: Line, rules: Conventions) -> float:
    """In pixels, from the pitch of its square characters; 0 if it has too few of them."""
    squares = len(rules.unspaced.findall(line.text))
    if squares < max(FEWEST_SQUARES, len(line.text) / 2):
        return 0
    return line.length / (squares + (len(line.text) - squares) / 2)


def sizes(lines: list[Line], em: float, rules: Conventions) -> Iterator[float]:
    """Measured sizes waver, so there are only a few: small print, the body and two headings."""
    height = median(line.height for line in lines for _ in line.text)
    ratio, is_open = 1.0, False
    for line in lines:
        pitch, taller = size_of(line, rules) / em, line.height / height
        larger = min(pitch, taller) if pitch else taller / 1.2
        if larger > 1.17:
            ratio = 1.6 if larger > 1.45 else 1.3
        elif pitch:
            ratio = 0.8 if pitch < 0.87 and taller < 1.05 else 1
        elif not is_open:
            # Too short to measure. After an open sentence it is the rest of that one.
            ratio = 1
        is_open = ratio <= 1 and not rules.closed.search(line.text)
        yield BODY_SIZE * ratio


def without_margin_numbers(texts: list[Text], rules: Conventions) -> Iterator[Text]:
    """Not where it could be the number of an item or a clause."""
    full = [text for text in texts if text.width > SHORTEST_FULL_LINE * BODY_SIZE]
    if len(full) < FEWEST_FULL_LINES:
        yield from texts
        return
    left, right = median(text.left for text in full), median(text.right for text in full)
    justified = [text for text in full if abs(text.right - right) < BODY_SIZE]
    number = rules.margin_number.pattern
    for text in texts:
        above = [line for line in justified if 1 < (text.top - line.top) / BODY_SIZE < 2.6]
        is_open = any(not rules.closed.search(line.text) for line in above)
        may_be_label = text.text[:1].isdigit() and not re.match(r"\d+\s*[（(]", text.text)
        if 2 * len(justified) > len(full) and not rules.is_numbered(text.text):
            if text.left < left - 1.5 * BODY_SIZE and (is_open or not may_be_label):
                text = _without(text, re.match(number, text.text), left=min(left, text.right))
            elif (
                text.right > right + 1.5 * BODY_SIZE
                and text.left < right + 3 * BODY_SIZE
                and is_open
            ):
                found = re.search(rf"(?<![\d.]){number}$", text.text)
                text = _without(text, found, right=max(right, text.left))
        if text.text:
            yield text


def _without(text: Text, found: re.Match[str] | None, **edge: float) -> Text:
    if not found:
        return text
    left, right = edge.get("left", text.left), edge.get("right", text.right)
    rest = text.text[: found.start()] + text.text[found.end() :]
    return replace(text, text=rest, left=left, right=right)
