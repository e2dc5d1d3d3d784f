"""A shape's lines of text, with their automatic numbers."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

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


def lines_of(element: Element, rules: Conventions) -> Iterator[str]:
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
        yield text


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
