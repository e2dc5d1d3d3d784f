"""The numbers that Word prints before paragraphs but doesn't store with them."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from wenqu.parsing.conventions import Conventions
from wenqu.parsing.formats.word.package import Element, attribute, child, integer, value
from wenqu.parsing.formats.word.styles import Look
from wenqu.text.normalise import roman

LONGEST_TEMPLATE = 100


@dataclass(frozen=True)
class _Level:
    form: str = "decimal"
    template: str = ""
    start: int = 1
    style_id: str = ""
    all_decimal: bool = False
    restarts: bool = True


@dataclass(frozen=True)
class _List:
    # Lists that share a definition count on from each other, except where they restart.
    definition: str
    levels: dict[int, _Level]
    restarts: set[int]


class Numbering:
    def __init__(self, part: Element, rules: Conventions) -> None:
        self._rules = rules
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        definitions = _definitions(part)
        self._lists = {
            attribute(num, "numId"): _list(num, definitions) for num in part.iterchildren("{*}num")
        }

    def next_label(self, look: Look) -> str:
        """Counts the paragraph, and gives what is printed before it."""
        chosen = self._lists.get(look.list_id)
        if chosen is None or (depth := _depth(look, chosen)) not in chosen.levels:
            return ""
        level, counts = chosen.levels[depth], self._count(chosen, depth)
        if level.form == "bullet":
            return "•"

        def number(found: re.Match[str]) -> str:
            index = int(found[1]) - 1
            cited = chosen.levels.get(index, _Level())
            form = "decimal" if level.all_decimal else cited.form
            return written(counts.get(index, cited.start), form, self._rules)

        return re.sub(r"%(\d)", number, level.template).strip()

    def bullet_depth(self, look: Look) -> int:
        """From 1. Each of the styles List Bullet 2, 3 and so on is a list of one level."""
        styled = re.fullmatch(r"list bullet (\d)", look.style_name)
        return max(_depth(look, self._lists[look.list_id]) + 1, int(styled[1]) if styled else 1)

    def _count(self, chosen: _List, depth: int) -> dict[int, int]:
        counts = self._counts[chosen.definition]
        if depth in chosen.restarts:
            chosen.restarts.remove(depth)
            counts.pop(depth, None)
        counts[depth] = counts.get(depth, chosen.levels[depth].start - 1) + 1
        for index, level in chosen.levels.items():
            if index < depth:
                counts.setdefault(index, level.start)
            elif index > depth and level.restarts:
                counts.pop(index, None)
        return counts


def _depth(look: Look, chosen: _List) -> int:
    if look.list_level is not None:
        return look.list_level
    linked = {level.style_id: depth for depth, level in chosen.levels.items()}
    return next((linked[style] for style in look.style_ids if style in linked), 0)


def _definitions(part: Element) -> dict[str, Element]:
    """By id, with one that only points at a list style replaced by that style's."""
    found = list(part.iterchildren("{*}abstractNum"))
    styles = {style: one for one in found if (style := value(one, "styleLink"))}
    return {attribute(d, "abstractNumId"): styles.get(value(d, "numStyleLink"), d) for d in found}


def _list(num: Element, definitions: dict[str, Element]) -> _List:
    definition = definitions.get(value(num, "abstractNumId"))
    if definition is None:
        return _List("", {}, set())
    levels, restarts = _levels(definition), set()
    for override in num.iterchildren("{*}lvlOverride"):
        levels |= _levels(override)
        depth = integer(attribute(override, "ilvl"))
        if depth in levels and (start := value(override, "startOverride")):
            levels[depth] = replace(levels[depth], start=integer(start))
            restarts.add(depth)
    return _List(attribute(definition, "abstractNumId"), levels, restarts)


def _levels(parent: Element) -> dict[int, _Level]:
    return {
        integer(attribute(level, "ilvl")): _Level(
            form=value(level, "numFmt") or "decimal",
            template=value(level, "lvlText")[:LONGEST_TEMPLATE],
            start=integer(value(level, "start")),
            style_id=value(level, "pStyle"),
            all_decimal=child(level, "isLgl") is not None,
            restarts=value(level, "lvlRestart") != "0",
        )
        for level in parent.iterchildren("{*}lvl")
    }


def written(number: int, form: str, rules: Conventions) -> str:
    if form == "none":
        return ""
    if form in rules.spelled_numbers:
        import cn2an

        return str(cn2an.an2cn(number, rules.spelled_numbers[form]))
    if 0 < number <= len(symbols := rules.number_symbols.get(form, "")):
        return symbols[number - 1]
    if form.endswith(("Letter", "Roman")) and 0 < number < 4000:
        laps, letter = divmod(number - 1, 26)
        text = roman(number) if form.endswith("Roman") else chr(ord("A") + letter) * (laps + 1)
        return text.lower() if form.startswith("lower") else text
    return f"{number:02}" if form == "decimalZero" else str(number)
