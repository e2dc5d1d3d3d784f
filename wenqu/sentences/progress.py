"""What has been said so far, as the decoder is told it at each step."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from wenqu.packs import Pack
from wenqu.sentences.source import Origin, Source, character_id
from wenqu.text.normalise import fold

# The vocabulary's first two words: the end, and in training any character that it lacks.
END, OTHER = 0, 1
# Of each slot: it was copied; it begins a pair of characters already said; it is the next after
# the last one copied; it follows the last character said; it is further on in the passage, or near.
COPIED, ECHOED, NEXT, FOLLOWS, AHEAD, NEAR = range(CUES := 6)
COVERAGE = slice(COPIED, NEXT)
NEAR_SLOTS = 10


@cache
def vocabulary(pack: Pack) -> list[str]:
    return ["", "", *pack.rules("sentences")["vocabulary"]]


class Menu:
    """A choice is a slot of the source or, past the last of those, a word of the vocabulary."""

    def __init__(self, source: Source, pack: Pack) -> None:
        words = [fold(word, pack) for word in vocabulary(pack)]
        ends = [fact.end for fact in source.facts]
        self.size = len(source.keys)
        self.keys = [*ends, *source.keys[len(ends) :], *words]
        self.origins = np.array([*source.origins.tolist(), *[Origin.VOCABULARY.value] * len(words)])
        self.origin_of: list[int] = self.origins.tolist()
        self.answer = frozenset(np.flatnonzero(source.answer).tolist())
        # After a fact, copying can go on from where the passage has its object.
        self.lands = [max(source.find(end, Origin.PASSAGE), default=0) for end in ends]
        self.lands += range(len(ends), self.size)
        # By characters' ids: the slots that begin each pair, and those that follow each one.
        self.beginning: dict[tuple[int, int], list[int]] = {}
        self.following: dict[int, list[int]] = {}
        for slot, pair in enumerate(pairwise(map(character_id, source.keys))):
            self.beginning.setdefault(pair, []).append(slot)
            self.following.setdefault(pair[0], []).append(slot + 1)


@dataclass(slots=True)
class Progress:
    """Made thousands of times for one sentence, so it keeps to lists and single elements."""

    menu: Menu
    # A row for each slot.
    cues: np.ndarray
    # The answer's slots that are neither copied nor echoed.
    unsaid: frozenset[int]
    choices: tuple[int, ...] = ()
    text: str = ""
    slot: int = 0
    reached: int = 0

    @classmethod
    def start(cls, menu: Menu) -> "Progress":
        return cls(menu, np.zeros((menu.size, CUES), np.float32), menu.answer)._placed()

    def after(self, choice: int) -> "Progress":
        menu, text = self.menu, self.text + (self.menu.keys[choice] or "\0")
        cues, slot, reached = self.cues.copy(), self.slot, self.reached
        said = menu.beginning.get((character_id(text[-2:-1]), character_id(text[-1])), [])
        for own in said:
            cues[own, ECHOED] = 1
        if choice < menu.size:
            cues[choice, COPIED], slot, said = 1, menu.lands[choice], [*said, choice]
            reached = slot if menu.origin_of[choice] == Origin.PASSAGE else reached
        unsaid, choices = self.unsaid.difference(said), (*self.choices, choice)
        return Progress(menu, cues, unsaid, choices, text, slot, reached)._placed()

    def last(self) -> tuple[int, int, int, int]:
        """The slot last copied, the last character and its origin, and how much answer is said."""
        origin = self.menu.origin_of[self.choices[-1]] + 1 if self.choices else 0
        said = (len(self.unsaid) < len(self.menu.answer)) + (not self.unsaid)
        return self.slot, character_id(self.text[-1:]), origin, said

    def _placed(self) -> "Progress":
        """Sets the cues that say where the sentence has got to."""
        cues, ahead = self.cues, self.reached + 1
        cues[:, NEXT:] = 0
        cues[self.slot + 1 : self.slot + 2, NEXT] = 1
        cues[ahead:, AHEAD] = cues[ahead : self.reached + NEAR_SLOTS, NEAR] = 1
        for slot in self.menu.following.get(character_id(self.text[-1:]), ()):
            cues[slot, FOLLOWS] = 1
        return self
