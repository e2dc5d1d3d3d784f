"""Every solver, set to work on one riddle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wenqu.riddles.clues.assembly import Assembly
from wenqu.riddles.clues.descriptions import Facts, Glosses
from wenqu.riddles.clues.echoes import Puns, Repeats
from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.clues.fit import Familiarity, Fit
from wenqu.riddles.clues.senses import Senses
from wenqu.riddles.clues.shapes import Shapes
from wenqu.riddles.puzzle import Puzzle
from wenqu.riddles.reading import Embedding, Reading

if TYPE_CHECKING:
    from wenqu.riddles.riddler import Riddler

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
}
ON_RIDDLER = ("masked", "reread", "binary", "choice", "glossed")
SOLVERS = (*MODEL_FREE, "embedding", *ON_RIDDLER)
# These are quick enough to ask about a whole lexicon.
QUICK = ("assembly", "repeats", "hint", "familiarity", "gloss", "masked", "reread")


@dataclass(frozen=True)
class Models:
    riddler: "Riddler"
    encode: Callable[[str], np.ndarray]


class Panel:
    """`choices`, where they are known from the start, share the riddle's first pass."""

    def __init__(self, puzzle: Puzzle, models: Models, choices: Sequence[str] = ()) -> None:
        self.puzzle = puzzle
        self._reading = Reading(puzzle, models.riddler, choices)
        self._clues = {name: make(puzzle) for name, make in MODEL_FREE.items()}
        self._clues["embedding"] = Embedding(puzzle, models.encode)
        self._clues |= {name: getattr(self._reading, name) for name in ON_RIDDLER}

    def glance(self, word: str, solvers: Sequence[str] = QUICK) -> Findings:
        return {name: self._clues[name](word) for name in solvers}

    def examine(self, words: Sequence[str]) -> list[Findings]:
        self._reading.judge(words)
        return [self.glance(word, SOLVERS) for word in words]
