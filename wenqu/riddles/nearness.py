"""The solvers on the search encoder."""

from collections.abc import Callable

import numpy as np

from wenqu.riddles.clues.finding import Finding
from wenqu.riddles.lexicon import load_lexicon
from wenqu.riddles.puzzle import Puzzle


class Embedding:
    """How near a word lies to the riddle, and to the topic of its hint."""

    def __init__(self, puzzle: Puzzle, encode: Callable[[str], np.ndarray]) -> None:
        self._encode = encode
        self._riddle = encode(puzzle.text)
        self._topic = encode(puzzle.hint.topic) if puzzle.hint.topic else 0 * self._riddle

    def __call__(self, word: str) -> Finding:
        vector = self._encode(word)
        riddle, topic = (float((vector * other).sum()) for other in (self._riddle, self._topic))
        return Finding({"riddle": 5 * riddle, "topic": 5 * topic})


class Meaning:
    """How near a word lies to the riddle, together with its description if it has one."""

    def __init__(self, puzzle: Puzzle, encode: Callable[[str], np.ndarray]) -> None:
        self._encode, self._gloss = encode, load_lexicon(puzzle.pack).gloss
        self._riddle = encode(puzzle.text)

    def __call__(self, word: str) -> Finding:
        described = f"{word}: {gloss}" if (gloss := self._gloss(word)) else word
        return Finding({"riddle": 5 * float((self._encode(described) * self._riddle).sum())})
