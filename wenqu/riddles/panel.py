"""The solvers that a pack lists, set to work on one riddle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from wenqu.packs import Pack
from wenqu.riddles.clues.assembly import Assembly
from wenqu.riddles.clues.descriptions import Facts, Glosses
from wenqu.riddles.clues.echoes import Puns, Repeats
from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.clues.fit import Familiarity, Fit
from wenqu.riddles.clues.senses import Senses
from wenqu.riddles.clues.shapes import Shapes
from wenqu.riddles.clues.wording import Letters, Listed, Mention, SharedWords
from wenqu.riddles.nearness import Embedding, Meaning
from wenqu.riddles.puzzle import Puzzle

Clue = Callable[[str], Finding]
# What each solver found of one word.
Findings = dict[str, Finding]

MODEL_FREE: dict[str, Callable[[Puzzle], Clue]] = {
    "assembly": Assembly,
    "glyph": Shapes,
    "repeats": Repeats,
    "pinyin": Puns,
    "senses": Senses,
    "hint": Fit,
    "familiarity": Familiarity,
    "gloss": Glosses,
    "facts": Facts,
    "mention": Mention,
    "letters": Letters,
    "words": SharedWords,
    "listed": Listed,
}
ON_ENCODER: dict[str, Callable[[Puzzle, Callable[[str], np.ndarray]], Clue]] = {
    "embedding": Embedding,
    "meaning": Meaning,
}


class RiddlerReading(Protocol):
    """Each solver on the riddler is a method, of the solver's name."""

    def judge(self, words: Sequence[str]) -> None: ...

    def proposals(self) -> list[str]:
        """Answers that the riddler thinks of by itself."""


class AnyRiddler(Protocol):
    def read(self, puzzle: Puzzle, words: Sequence[str]) -> RiddlerReading: ...


@dataclass(frozen=True)
class Models:
    riddler: AnyRiddler
    encode: Callable[[str], np.ndarray]


def solvers_of(pack: Pack) -> list[str]:
    return list(pack.rules("riddle_solving")["solvers"])


def quick_solvers(pack: Pack) -> list[str]:
    return list(pack.rules("riddle_solving")["quick"])


class Panel:
    """`choices`, where they are known from the start, may share the riddle's first pass."""

    def __init__(self, puzzle: Puzzle, models: Models, choices: Sequence[str] = ()) -> None:
        self.puzzle, self._models = puzzle, models
        self.reading = models.riddler.read(puzzle, choices)
        self._all, self._quick = solvers_of(puzzle.pack), quick_solvers(puzzle.pack)
        self._clues = {name: self._clue(name) for name in {*self._all, *self._quick}}

    def glance(self, word: str, solvers: Sequence[str] = ()) -> Findings:
        """With the quick solvers, unless others are named."""
        return {name: self._clues[name](word) for name in solvers or self._quick}

    def examine(self, words: Sequence[str]) -> list[Findings]:
        self.reading.judge(words)
        return [self.glance(word, self._all) for word in words]

    def _clue(self, name: str) -> Clue:
        if name in MODEL_FREE:
            return MODEL_FREE[name](self.puzzle)
        if name in ON_ENCODER:
            return ON_ENCODER[name](self.puzzle, self._models.encode)
        clue: Clue = getattr(self.reading, name)
        return clue
