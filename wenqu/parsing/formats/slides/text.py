"""A shape's lines of text, with their automatic numbers and their levels."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from wenqu.parsing.blocks import Paragraph
from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.characters import clean, superscript
from wenqu.parsing.formats.word.numbering import written
from wenqu.parsing.formats.word.package import Element, attribute, child, integer, name

# An automatic number's type, such as alphaLcParenR, names a way to count and its punctuation.
_FORMS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
    "circle": "decimalEnclosedCircle",
    "ea1": "chineseCounting",
}
_PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}
_BULLETS = ("buAutoNum", "buBlip", "buChar")


def lines_of(element: Element, rules: Conventions) -> Iterator[str]:
    return (text for text, _level, _source in _lines(element, rules))


def paragraphs_of(
    element: Element, page: int, rules: Conventions, is_body: bool = False
) -> Iterator[Paragraph]:
    """The lines of a slide's body have bullets unless they say otherwise; a text box's do not."""
    lines = list(_lines(element, rules))
    is_nested = len({level for _, level, _ in lines}) > 1
    above: list[int] = []
    for text, level, source in lines:
        above = [*(outer for outer in above if outer < level), level]
        is_item = is_nested or (len(lines) > 1 and _has_bullet(source, is_body))
        yield Paragraph(text, page, depth=len(above) if is_item else 0)


def _has_bullet(paragraph: Element, is_body: bool) -> bool:
    if child(paragraph, "pPr", "buNone") is not None:
        return False
    return is_body or any(child(paragraph, "pPr", mark) is not None for mark in _BULLETS)


def _lines(element: Element, rules: Conventions) -> Iterator[tuple[str, int, Element]]:
    counts: Counter[int] = Counter()
    for paragraph in element.iter("{*}p"):
        if not (text := _text(paragraph)):
            continue
        look, number = child(paragraph, "pPr"), child(paragraph, "pPr", "buAutoNum")
        depth = 0 if look is None else integer(attribute(look, "lvl"))
        kept = depth + (number is not None)
        counts = Counter({level: count for level, count in counts.items() if level < kept})
        if number is not None:
            counts[depth] += 1
            text = f"{_label(number, counts[depth], rules)} {text}"
        yield text, depth, paragraph


def _label(number: Element, count: int, rules: Conventions) -> str:
    kind = attribute(number, "type")
    form = next((form for start, form in _FORMS.items() if kind.startswith(start)), "decimal")
    pattern = next((marks for end, marks in _PUNCTUATION.items() if kind.endswith(end)), "{}")
    start = integer(attribute(number, "startAt"), 1)
    return pattern.format(written(start + count - 1, form, rules))


def _text(paragraph: Element) -> str:
    def look(run: Element, key: str) -> str:
        return "" if (found := child(run, "rPr")) is None else attribute(found, key)

    def words(run: Element) -> str:
        return " " if name(run) == "br" else "".join(t.text or "" for t in run.iter("{*}t"))

    runs = (run for run in paragraph if look(run, "strike") in ("", "noStrike"))
    groups = groupby(runs, lambda run: integer(look(run, "baseline")) > 0)
    parts = (("".join(map(words, group)), is_raised) for is_raised, group in groups)
    return clean("".join(superscript(text) if is_raised else text for text, is_raised in parts))
