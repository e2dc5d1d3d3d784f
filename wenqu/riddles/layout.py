"""How the riddler reads: the riddle once, and each candidate as a branch off it.

A branch sees the riddle and itself, and all branches start at the same position. So a candidate
costs only its own tokens, and neither its rivals nor their order can reach it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from wenqu.riddles import glyphs
from wenqu.riddles.clues.senses import CLEAR, Senses
from wenqu.riddles.dictionary import sound
from wenqu.riddles.puzzle import Puzzle

BLANKS = 2
LONGEST_RIDDLE, LONGEST_WORD, LONGEST_GLOSS = 64, 12, 32


class Tie(IntEnum):
    """A token's type tells the model how a candidate's character is tied to the riddle.

    They are odd because odd types start as copies of BERT's second segment.
    """

    NONE = 1
    SAME = 3
    SHAPE = 5
    SOUND = 7
    SENSE = 9


@dataclass
class Layout:
    """Branch 0 is the riddle. `text` and `blanks` are token numbers in it. Each of `words` is
    where a candidate's characters are; its branch's own [CLS] comes just before."""

    tokens: list[int] = field(default_factory=list)
    types: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    branches: list[int] = field(default_factory=list)
    text: range = range(0)
    blanks: range = range(0)
    words: list[range] = field(default_factory=list)

    def add(self, tokens: Sequence[int], types: Sequence[int], positions: Sequence[int]) -> None:
        self.tokens += tokens
        self.types += types
        self.positions += positions
        self.branches += [len(self.words)] * len(tokens)

    def sees(self) -> np.ndarray:
        branches = np.array(self.branches)
        return np.asarray((branches[:, None] == branches) | (branches == 0))


class Arranger:
    def __init__(self, puzzle: Puzzle, tokenizer: Tokenizer) -> None:
        self._puzzle, self._tokenizer = puzzle, tokenizer
        self._senses = Senses(puzzle)
        self._sounds = {sound(c, toned=True) for c in puzzle.characters}
        self._parts = {part for c in puzzle.characters for part in glyphs.parts(c)}
        self._parts = (self._parts | set(puzzle.characters)) - glyphs.STROKES
        text = puzzle.text[:LONGEST_RIDDLE]
        self.text = self._with_parts(text) if puzzle.route == "glyph" else text

    def arrange(self, candidates: Sequence[tuple[str, str]]) -> Layout:
        """Each candidate is a word and its description, which may be empty."""
        hint = self._puzzle.hint
        rules = self._puzzle.pack.rules("riddle_solving")["riddler"]
        asking = rules["asking"].format(hint.topic[:LONGEST_WORD] or rules["any_topic"])
        tokens = self._ids(["[CLS]", *self.text, *asking, *["[MASK]"] * BLANKS, "[SEP]"])
        start = len(tokens)
        layout = Layout(
            text=range(1, 1 + len(self.text)), blanks=range(start - 1 - BLANKS, start - 1)
        )
        layout.add(tokens, [0] * start, range(start))
        for word, gloss in candidates:
            self._branch(layout, word[:LONGEST_WORD], gloss[:LONGEST_GLOSS], start)
        return layout

    def _branch(self, layout: Layout, word: str, gloss: str, start: int) -> None:
        first = len(layout.tokens) + 1
        layout.words.append(range(first, first + len(word)))
        shown = self._with_parts(word) if self._puzzle.route == "character" else word
        rest = f":{gloss}" if gloss else ""
        ties = [*map(self._tie, shown), *(self._repeated(c) for c in rest)]
        tokens = self._ids(["[CLS]", *shown, *rest])
        layout.add(tokens, [0, *ties], [0, *range(start, start + len(ties))])

    def _repeated(self, character: str) -> Tie:
        return Tie.SAME if character in self._puzzle.characters else Tie.NONE

    def _tie(self, character: str) -> Tie:
        if character in self._puzzle.characters:
            return Tie.SAME
        if self._puzzle.route in ("glyph", "character"):
            shapes = {glyphs.full_form(character), *glyphs.parts(character)}
            if shapes & self._parts:
                return Tie.SHAPE
        if self._senses.link(character).strength >= CLEAR:
            return Tie.SENSE
        alike = sound(character) and sound(character, toned=True) in self._sounds
        return Tie.SOUND if alike and self._puzzle.route != "thing" else Tie.NONE

    @staticmethod
    def _with_parts(text: str) -> str:
        parts = "".join(part for c in text[:2] for part in glyphs.components(c))
        return f"{text}:{parts}" if parts else text

    def _ids(self, pieces: Sequence[str]) -> list[int]:
        """A token for each character, so that places in the text and in the tokens agree."""
        find: Callable[[str], Any] = self._tokenizer.token_to_id
        return [find(piece) or find("[UNK]" if piece.isalnum() else ",") for piece in pieces]


@cache
def blank_shares(length: int) -> tuple[tuple[float, float], ...]:
    """For each character of a word, how much each blank speaks for it: the first blank for the
    first half, the second for the rest, and both for a character in the middle."""
    seconds = (min(1, max(0, place + 1 - length / 2)) for place in range(length))
    return tuple((1 - second, second) for second in seconds)
