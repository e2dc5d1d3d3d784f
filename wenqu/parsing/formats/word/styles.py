"""A paragraph's properties, which it may inherit through a chain of styles."""

import re
from dataclasses import dataclass

from wenqu.parsing.formats.word.package import Element, attribute, child, integer, value

LONGEST_CHAIN = 20
BODY_LEVEL = 9
_HEADING = re.compile(r"heading (\d)")


@dataclass(frozen=True)
class Look:
    # Word keeps the names of built-in styles in English, whatever its language.
    style_name: str
    style_ids: tuple[str, ...]
    level: int
    size: float
    list_id: str
    list_level: int | None


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {attribute(s, "styleId"): s for s in part.iterchildren("{*}style")}
        self._default_size = value(part, "docDefaults", "rPrDefault", "rPr", "sz")
        self._chains: dict[str, dict[str, Element]] = {}

    def look(self, paragraph: Element) -> Look:
        chain = self._chain(value(paragraph, "pPr", "pStyle"))
        sources = [paragraph, *chain.values()]

        def inherited(*path: str) -> str:
            return next(filter(None, (value(source, *path) for source in sources)), "")

        style_name = inherited("name").lower()
        built_in = _HEADING.fullmatch(style_name)
        outline = integer(
            inherited("pPr", "outlineLvl"), int(built_in[1]) - 1 if built_in else BODY_LEVEL
        )
        half_points = value(child(paragraph, "r"), "rPr", "sz") or inherited("rPr", "sz")
        list_level = inherited("pPr", "numPr", "ilvl")
        return Look(
            style_name=style_name,
            style_ids=tuple(chain),
            level=outline + 1 if outline < BODY_LEVEL else 0,
            size=integer(half_points or self._default_size) / 2,
            list_id=inherited("pPr", "numPr", "numId"),
            list_level=integer(list_level) if list_level else None,
        )

    def _chain(self, style_id: str) -> dict[str, Element]:
        if style_id not in self._chains:
            chain: dict[str, Element] = {}
            current = style_id
            while current in self._styles and current not in chain and len(chain) < LONGEST_CHAIN:
                chain[current] = self._styles[current]
                current = value(chain[current], "basedOn")
            self._chains[style_id] = chain
        return self._chains[style_id]
