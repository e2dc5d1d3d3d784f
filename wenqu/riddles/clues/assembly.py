"""Character riddles: the riddle supplies parts, and the answer is built from them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from wenqu.riddles import glyphs
from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.dictionary import HAN
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.solution import Evidence, Kind

# How far each way of getting a part is believed.
WRITTEN, NAMED, REMOVED, TAKEN, UNMARKED = 1.0, 0.9, 0.95, 0.85, 0.4
STROKE = 0.6  # a single stroke is in too many characters to say much
DEEPER = 0.9
COMMON = 20  # the dictionary's count of a character that people know
REACH = 2  # characters between an operator and what it acts on


@dataclass(frozen=True)
class Supply:
    strength: float = 0.0
    evidence: tuple[Evidence, ...] = ()
    used: frozenset[str] = frozenset()


class Assembly:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._rules = puzzle.pack.rules("riddle_solving")["assembly"]

    def __call__(self, word: str) -> Finding:
        if len(word) != 1 or self._puzzle.route == "thing":
            return Finding()
        built = self._build(word, depth=2)
        left = self._supplies.get(word, Supply())
        if not left.evidence or left.evidence[-1].kind is Kind.NAMED:
            left = Supply()  # an answer is never simply written out
        best = max(built, left, key=lambda supply: supply.strength)
        measures = {
            "built": built.strength,
            "whole": float(built.strength > 0.75),
            "left": left.strength,
            "used": best.strength * len(best.used) / max(1, len(self._puzzle.characters)),
            "sources": best.strength * min(len(best.used), 4) / 4,
        }
        holders = [c for c in self._holders if word in glyphs.parts(c, depth=2)]
        joined = [step for part in self._added if (step := self._join(part, word))]
        measures["held"] = len(holders) / len(self._holders) if len(holders) > 1 else 0
        measures["joined"] = (len(joined) / len(self._added)) ** 2 if len(joined) > 1 else 0
        ways = [
            (best.strength, best.evidence),
            (measures["held"], tuple(Evidence(Kind.TAKEN, (c,), word) for c in holders)),
            (measures["joined"], tuple(joined)),
        ]
        strength, evidence = max(ways, key=lambda way: way[0])
        return Finding(measures, evidence if strength > UNMARKED else ())

    @cached_property
    def _holders(self) -> list[str]:
        """In 唱有跳也有, the characters that are said to hold the answer."""
        return [*dict.fromkeys(re.findall(self._rules["holds"], self._puzzle.text))]

    @cached_property
    def _added(self) -> list[str]:
        """In 有水可灌溉，有火可燃着, the parts that each make a character with the answer."""
        found = re.findall(self._rules["adds"], self._puzzle.text)
        names = self._rules["names"]
        named = {name: part for part in names for name in names[part].split() if name not in names}
        return [*dict.fromkeys(named.get(part, part) for part in found)]

    def _join(self, part: str, word: str) -> Evidence | None:
        count = self._puzzle.dictionary.count
        made = max(glyphs.made_of(part, word), key=count, default="")
        return Evidence(Kind.PARTS, (part, word), made) if count(made) >= COMMON else None

    def _build(self, character: str, depth: int) -> Supply:
        best = Supply()
        for split in glyphs.splits(character):
            found = [self._part(part, depth - 1) for part in split]
            strength = sum(supply.strength for supply in found) / len(found)
            if len(set(split)) == 1 and not re.search(self._rules["several"], self._puzzle.text):
                strength /= 2
            if strength > best.strength:
                steps = dict.fromkeys(step for supply in found for step in supply.evidence)
                used = frozenset[str]().union(*(supply.used for supply in found))
                best = Supply(strength, (*steps, Evidence(Kind.PARTS, split, character)), used)
        return best

    def _part(self, part: str, depth: int) -> Supply:
        given = self._supplies.get(glyphs.full_form(part), Supply())
        if part in glyphs.STROKES:
            return Supply(given.strength * STROKE, given.evidence, given.used)
        if depth and (built := self._build(part, depth)).strength ** 2 * DEEPER > given.strength:
            return Supply(built.strength**2 * DEEPER, built.evidence, built.used)
        return given

    @cached_property
    def _supplies(self) -> dict[str, Supply]:
        """The best way to get each part, by its full form."""
        offers = [*self._given, *self._taken(), *self._removed()]
        offers.sort(key=lambda offer: offer[1].strength)
        return {glyphs.full_form(part): supply for part, supply in offers}

    @cached_property
    def _given(self) -> list[tuple[str, Supply]]:
        given = [(c, Supply(WRITTEN, (), frozenset(c))) for c in self._puzzle.characters]
        for part, names in self._rules["names"].items():
            if name := max(
                (n for n in names.split() if n in self._puzzle.text), key=len, default=""
            ):
                step = Evidence(Kind.NAMED, (name,), part)
                given.append((part, Supply(NAMED, (step,), frozenset(name))))
        return given

    def _taken(self) -> Iterator[tuple[str, Supply]]:
        for place, character in enumerate(text := self._puzzle.text):
            before = re.split(r"\W", text[max(0, place - REACH) : place])[-1]
            near = before + re.split(r"\W", text[place + 1 : place + 1 + REACH])[0]
            for split in glyphs.splits(character) if HAN.match(character) else ():
                for index, part in enumerate(split):
                    word = next((c for c in near if c in self._operators(index, split)), "")
                    step = Evidence(Kind.TAKEN, (character,), part, word)
                    strength = TAKEN if word else UNMARKED
                    yield part, Supply(strength, (step,), frozenset(character + word))

    def _operators(self, index: int, split: glyphs.Split) -> str:
        where = "first" if index == 0 else "last" if index == len(split) - 1 else "middle"
        return str(self._rules[where] + self._rules["either"])

    def _removed(self) -> Iterator[tuple[str, Supply]]:
        if not (operator := re.search(self._rules["remove"], self._puzzle.text)):
            return
        given = {glyphs.full_form(part): supply for part, supply in reversed(self._given)}
        for character in self._puzzle.characters:
            for split in glyphs.splits(character):
                for index, gone in enumerate(split):
                    if named := given.get(glyphs.full_form(gone)):
                        rest = split[:index] + split[index + 1 :]
                        used = named.used | {character, *operator[0]}
                        for left in rest if len(rest) == 1 else glyphs.made_of(*rest):
                            step = Evidence(Kind.REMOVED, (character, gone), left, operator[0])
                            yield left, Supply(REMOVED, (*named.evidence, step), used)
