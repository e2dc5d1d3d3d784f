"""Characters of the answer that the riddle repeats, or puns on."""

from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.dictionary import sound
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.solution import Evidence, Kind


class Repeats:
    """A good riddle avoids its answer's characters, so this may well count against a word."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle

    def __call__(self, word: str) -> Finding:
        shared = [c for c in dict.fromkeys(word) if c in self._puzzle.characters]
        measures = {
            "any": bool(shared),
            "share": len(shared) / len(word),
            "whole": word in self._puzzle.text,
        }
        return Finding(measures, tuple(Evidence(Kind.WORD, (c,), c) for c in shared))


class Puns:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._by_sound = {sound(c): c for c in puzzle.characters}
        self._by_tone = {sound(c, toned=True): c for c in puzzle.characters}

    def __call__(self, word: str) -> Finding:
        own = [c for c in dict.fromkeys(word) if sound(c) and c not in self._puzzle.characters]
        alike = [c for c in own if sound(c) in self._by_sound]
        same = {c: self._by_tone[s] for c in alike if (s := sound(c, toned=True)) in self._by_tone}
        # The longer the riddle, the likelier that a sound recurs by chance.
        chance = max(1, len(self._puzzle.characters)) ** 0.5
        evidence = (Evidence(Kind.SOUND, (b,), a, sound(a, toned=True)) for a, b in same.items())
        return Finding({"alike": len(alike) / chance, "same": len(same) / chance}, tuple(evidence))
