"""What has been said so far, as the decoder is told it at each step."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from wenqu.packs import Pack
from wenqu.sentences.source import Origin, Source, character_id
from wenqu.text.normalise import fold

# The vocabulary's first two words: the end, and in training any character that it lacks.
END, OTHER = 0, 1
CUES = 6
COVERAGE = slice(0, 2)
NEAR = 10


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
        self.origins = np.array([*source.origins, *[Origin.VOCABULARY] * len(words)])
        self.answer = source.answer
        self.ids = np.array([character_id(key) for key in source.keys])
        self.slots = np.arange(self.size)
        # After a fact, copying can go on from where the passage has its object.
        self.lands = [max(source.find(end, Origin.PASSAGE), default=0) for end in ends]
        self.lands += range(len(ends), self.size)


@dataclass(frozen=True)
class Progress:
    menu: Menu
    # The slots that were copied, and those that begin a pair of characters already said.
    copied: np.ndarray
    echoed: np.ndarray
    choices: tuple[int, ...] = ()
    text: str = ""
    slot: int = 0
    reached: int = 0

    @classmethod
    def start(cls, menu: Menu) -> "Progress":
        return cls(menu, np.zeros(menu.size, bool), np.zeros(menu.size, bool))

    def after(self, choice: int) -> "Progress":
        menu, text = self.menu, self.text + (self.menu.keys[choice] or "\0")
        before, last = character_id(text[-2:-1]), character_id(text[-1])
        echoed = self.echoed.copy()
        echoed[:-1] |= (menu.ids[:-1] == before) & (menu.ids[1:] == last)
        said = replace(self, choices=(*self.choices, choice), text=text, echoed=echoed)
        if choice >= menu.size:
            return said
        slot = menu.lands[choice]
        reached = slot if menu.origins[choice] == Origin.PASSAGE else self.reached
        return replace(
            said, copied=self.copied | (menu.slots == choice), slot=slot, reached=reached
        )

    def last(self) -> tuple[int, int, int, int]:
        """The slot last copied, the last character and its origin, and how much answer is said."""
        origin = self.menu.origins[self.choices[-1]] + 1 if self.choices else 0
        said = (self.copied | self.echoed)[self.menu.answer]
        return self.slot, character_id(self.text[-1:]), origin, int(said.any()) + int(said.all())

    def cues(self) -> np.ndarray:
        slots, follows = self.menu.slots, np.zeros(self.menu.size, bool)
        follows[1:] = self.menu.ids[:-1] == character_id(self.text[-1:])
        ahead = slots > self.reached
        near = ahead & (slots < self.reached + NEAR)
        return np.array([self.copied, self.echoed, slots == self.slot + 1, follows, ahead, near]).T
