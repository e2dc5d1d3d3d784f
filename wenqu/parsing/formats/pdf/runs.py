"""From characters to runs of text: lines, cut where a wide gap may divide columns."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median_high

from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.characters import clean, superscript
from wenqu.parsing.formats.pdf.geometry import Text

# In multiples of the font size.
OVERPRINT = 0.12
WORD_GAP = 0.2
LABEL_GAP = 0.45
COLUMN_GAP = 1.2
SAME_LINE = 0.55
SCRIPT_SIZE = 0.85
SCRIPT_RISE = 0.2
# Radicals and ligatures that fonts give in place of the characters they look like.
_LOOKALIKE = re.compile(r"[\u2e80-\u2fdf\uf900-\ufb06]")


def lines(texts: Iterable[Text]) -> Iterator[list[Text]]:
    """From the top down, each from left to right."""
    line: list[Text] = []
    anchor = None
    for text in sorted(texts, key=lambda text: text.middle):
        if anchor and text.middle - anchor.middle > SAME_LINE * max(anchor.size, text.size):
            yield sorted(line, key=lambda text: text.left)
            line, anchor = [], None
        line.append(text)
        if anchor is None or text.size > anchor.size * 1.1:
            anchor = text
    if line:
        yield sorted(line, key=lambda text: text.left)


def runs(characters: Iterable[Text], rules: Conventions) -> Iterator[Text]:
    for line in lines(_with_spaces(characters)):
        run: list[Text] = []
        for character in _without_overprint(line):
            if run and character.left - run[-1].right > COLUMN_GAP * character.size:
                yield _run(run, rules)
                run = []
            run.append(character)
        yield _run(run, rules)


def _with_spaces(characters: Iterable[Text]) -> Iterator[Text]:
    """A space goes with the character after it: tightly set words leave no gap to see."""
    before = None
    for character in characters:
        if character.text.strip():
            is_spaced = before is not None and before.text == " " and character.text.isascii()
            yield replace(character, is_spaced=True) if is_spaced else character
        before = character


def merged(line: Sequence[Text], text: str, runs: int = 1) -> Text:
    size = median_high(part.size for part in line for _ in part.text)
    body = next(part for part in line if part.size == size)
    return Text(
        line[0].left, body.top, max(part.right for part in line), body.bottom, text, size, runs
    )


def _without_overprint(line: list[Text]) -> Iterator[Text]:
    """Bold is faked by printing a character again, slightly shifted."""
    yield line[0]
    for before, after in pairwise(line):
        if before.text != after.text or after.left - before.left > OVERPRINT * after.size:
            yield after


def _run(characters: list[Text], rules: Conventions) -> Text:
    box = merged(characters, "")
    largest = max(characters, key=lambda character: character.size)

    def is_raised(character: Text) -> bool:
        is_small = character.size < largest.size * SCRIPT_SIZE
        return is_small and largest.bottom - character.bottom > largest.size * SCRIPT_RISE

    parts, before = [], None
    for raised, group in groupby(characters, is_raised):
        text = ""
        for character in group:
            text += _gap(before, character, box.size, rules) + character.text
            before = character
        parts.append(superscript(text) if raised else text)
    text = _LOOKALIKE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), "".join(parts))
    # A soft hyphen shows at the end of a line, and nowhere else.
    text = re.sub("\xad$", "-", text)
    return merged(characters, clean(text.translate(rules.radicals)))


def _gap(before: Text | None, after: Text, size: float, rules: Conventions) -> str:
    if before is None:
        return ""
    # Typesetters put a thin space between Chinese and Latin letters or digits.
    least = WORD_GAP / 4 if after.is_spaced else WORD_GAP
    if rules.unspaced.search(before.text + after.text):
        least = LABEL_GAP
    return " " if after.left - before.right > least * size else ""
