"""Rereading by the dictionary: each piece of the answer restates a piece of the riddle."""

from dataclasses import dataclass
from math import log1p

from wenqu.riddles import glyphs
from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.solution import Evidence, Kind

# Below this, two words share a sense only as one of their many.
CLEAR = 0.2


@dataclass(frozen=True, order=True)
class Link:
    strength: float = 0.0
    source: str = ""
    sense: str = ""


class Senses:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._dictionary = puzzle, puzzle.dictionary
        self._sources = list(puzzle.words)
        if puzzle.route == "glyph":
            self._sources += sorted(glyphs.parts(puzzle.characters[0]))
        self._links: dict[str, Link] = {}
        self._compounds: dict[str, float] = {}

    def __call__(self, word: str) -> Finding:
        pairs = (word[i : i + 2] for i in range(len(word) - 1))
        links = {piece: self.link(piece) for piece in [*word, *pairs]}
        singles = [links[c].strength for c in word]
        compounds = [self._compound(c) for c in word]
        clear = {piece: link for piece, link in links.items() if link.strength >= CLEAR}
        covered = {c for link in clear.values() for c in link.source}
        measures = {
            "mean": sum(singles) / len(word),
            "best": max(link.strength for link in links.values()),
            "covered": len(covered) / max(1, len(self._puzzle.characters)),
            "compound": sum(compounds) / len(word),
            "best_compound": max(compounds),
        }
        evidence = (Evidence(Kind.SENSE, (v.source,), k, v.sense) for k, v in clear.items())
        return Finding(measures, tuple(evidence))

    def link(self, piece: str) -> Link:
        """The word of the riddle that is nearest to it in meaning."""
        if piece not in self._links:
            others = (source for source in self._sources if piece not in source)
            self._links[piece] = max((self._link(piece, s) for s in others), default=Link())
        return self._links[piece]

    def _link(self, piece: str, source: str) -> Link:
        ours, theirs = self._dictionary.senses(piece), self._dictionary.senses(source)
        if not (shared := sorted(ours & theirs)):
            return Link()
        weight = sum(map(self._dictionary.rarity, shared)) / (len(ours) * len(theirs)) ** 0.25
        return Link(min(1.0, weight), source, max(shared, key=self._dictionary.rarity))

    def _compound(self, character: str) -> float:
        """Characters that make a word together, as 蒙 and 骗 do, tend to mean alike."""
        if character not in self._compounds:
            count = self._dictionary.count
            others = (c for c in self._puzzle.characters if c != character)
            ties = (
                (count(character + c) + count(c + character))
                / ((count(c) + 500) * (count(character) + 500)) ** 0.5
                for c in others
            )
            self._compounds[character] = log1p(1000 * max(ties, default=0)) / 5
        return self._compounds[character]
