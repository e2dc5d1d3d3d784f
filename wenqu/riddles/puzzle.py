"""A riddle, checked and read once for all its candidates."""

import re
from dataclasses import dataclass
from functools import cached_property

from wenqu.knowledge.facts import Knowledge
from wenqu.packs import Pack
from wenqu.riddles.dictionary import HAN, Dictionary, load_dictionary
from wenqu.riddles.hints import CHARACTER, IDIOM, Hint, read_hint
from wenqu.text.normalise import fold, original_span
from wenqu.text.terms import words

MAX_HINT, MAX_ANSWER, MAX_CHOICES = 50, 50, 20
ROUTES = ("glyph", "character", "idiom", "thing", "name")
# A riddle this long describes its answer; a shorter one plays on its words.
DESCRIPTION = 11


class BadRiddle(ValueError):
    """The message says what is wrong with the riddle, its hint or its choices."""


@dataclass(frozen=True)
class Puzzle:
    """`text` is `written`, folded."""

    text: str
    written: str
    hint: Hint
    pack: Pack
    knowledge: Knowledge | None = None

    @classmethod
    def read(
        cls, riddle: str, hint: str, pack: Pack, knowledge: Knowledge | None = None
    ) -> "Puzzle":
        if len(riddle) > (longest := longest_riddle(pack)):
            raise BadRiddle(f"A riddle has at most {longest} characters.")
        if len(hint) > MAX_HINT:
            raise BadRiddle(f"A hint has at most {MAX_HINT} characters.")
        text = fold(riddle, pack).strip()[:longest]
        if not text:
            raise BadRiddle("The riddle is empty.")
        within = pack.rules("riddle_solving")["hints"]["within"]
        if not hint.strip() and (own := re.search(within, text)):
            text, hint = text[: own.start()], own[1]
        start = fold(riddle, pack).index(text)
        first, last = original_span(riddle, (start, start + len(text)), pack)
        written = "".join(c if c.isprintable() else " " for c in riddle[first:last])
        asked = read_hint(fold(hint, pack).strip()[:MAX_HINT], pack)
        return cls(text, written, asked, pack, knowledge)

    @property
    def dictionary(self) -> Dictionary:
        return load_dictionary(self.pack)

    @cached_property
    def characters(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(HAN.findall(self.text)))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Its words, and then its characters: a riddle is often meant to be cut another way."""
        return tuple(dict.fromkeys([*words(self.text, self.pack), *self.characters]))

    @cached_property
    def route(self) -> str:
        """Which of the pack's routes it takes; each weighs the solvers in its own way."""
        routes: list[str] = self.pack.rules("riddle_solving")["routes"]
        return self._type if self._type in routes else routes[0]

    @property
    def _type(self) -> str:
        length = len(HAN.findall(self.text))
        if CHARACTER in self.hint.kinds:
            return "character"
        if length == 1:
            return "glyph"
        if IDIOM in self.hint.kinds:
            return "idiom"
        described = length >= DESCRIPTION and (self.hint.kinds or not self.hint.topic)
        return "thing" if described else "name"


def longest_riddle(pack: Pack) -> int:
    return int(pack.rules("riddle_solving")["longest_riddle"])
