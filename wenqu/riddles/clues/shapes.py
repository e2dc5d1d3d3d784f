"""The glyph solver: the answer spells out a character of the riddle, as 白玉无瑕 does 皇."""

from wenqu.riddles import glyphs
from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.solution import Evidence, Kind

# Less than half of a character is no reason worth giving.
SHOWN = 0.5


class Shapes:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        rules = puzzle.pack.rules("riddle_solving")["assembly"]
        self._names = {part: names.split() for part, names in rules["names"].items()}
        self._operators = set("".join(rules[k] for k in ("first", "last", "middle", "either")))
        self._parts = {part for c in puzzle.characters for part in _shapes(c, 1)}
        self._deep = {part for c in puzzle.characters for part in _shapes(c, 2)} - self._parts

    def __call__(self, word: str) -> Finding:
        if self._puzzle.route == "thing":
            return Finding()
        own = set(word).difference(self._puzzle.characters)
        measures = {
            "part": len(own & self._parts),
            "deep": len(own & self._deep),
            "holds": sum(not _shapes(c, 1).isdisjoint(self._puzzle.characters) for c in own),
            "shares": sum(not _shapes(c, 1).isdisjoint(self._parts) for c in own) / len(word),
        }
        if len(self._puzzle.characters) != 1:
            return Finding(measures)
        strength, evidence = self._spelled(self._puzzle.characters[0], word)
        measures |= {"spelled": strength, "operator": not self._operators.isdisjoint(word)}
        return Finding(measures, evidence if strength >= SHOWN else ())

    def _spelled(self, character: str, word: str) -> tuple[float, tuple[Evidence, ...]]:
        ways: list[tuple[float, tuple[Evidence, ...]]] = [(0.0, ())]
        for holder in (c for c in word if character in glyphs.parts(c)):
            ways.append((0.75, (Evidence(Kind.TAKEN, (holder,), character),)))
        for split in glyphs.splits(character):
            found = [self._source(part, word) for part in split]
            steps = dict.fromkeys(step for _, step in found if step)
            strength = sum(strength for strength, _ in found) / len(split)
            ways.append((strength, (*steps, Evidence(Kind.PARTS, split, character))))
        return max(ways, key=lambda way: way[0])

    def _source(self, part: str, word: str) -> tuple[float, Evidence | None]:
        full = glyphs.full_form(part)
        if part in word or full in word:
            return 1.0, None
        if name := next((name for name in self._names.get(full, ()) if name in word), None):
            return 0.8, Evidence(Kind.NAMED, (name,), part)
        if holder := next((c for c in word if full in _shapes(c, 1)), None):
            return 0.6, Evidence(Kind.TAKEN, (holder,), part)
        return 0.0, None


def _shapes(character: str, depth: int) -> frozenset[str]:
    return glyphs.parts(character, depth) - glyphs.STROKES
