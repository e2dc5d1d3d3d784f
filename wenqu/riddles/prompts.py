"""The three ways in which a riddle is put to a riddler that reads prompts."""

import re
from collections.abc import Iterable

from wenqu.riddles.puzzle import Puzzle

LONGEST_RIDDLE, ENDING = 480, 120


class Prompts:
    def __init__(self, puzzle: Puzzle) -> None:
        self._rules = rules = puzzle.pack.rules("riddle_solving")["riddler"]
        hint = rules["hint"].format(hint=puzzle.hint.topic) if puzzle.hint.topic else ""
        self._riddle = rules["riddle"].format(riddle=_tidied(puzzle.written)) + hint

    def asked(self) -> str:
        """The answer is the target."""
        return str(self._rules["asked"].format(riddle=self._riddle))

    def compared(self, words: Iterable[str], backwards: bool = False) -> str:
        """Likewise, with the candidates in view. They are sorted, so their order cannot matter."""
        listed = self._rules["between"].join(sorted(set(words), reverse=backwards))
        return str(self._rules["compared"].format(riddle=self._riddle, words=listed))

    def judged(self, word: str, gloss: str) -> str:
        """The pack's `verdict` is the target."""
        described = self._rules["gloss"].format(word=word, gloss=gloss) if gloss else ""
        return str(self._rules["judged"].format(riddle=self._riddle, word=word, gloss=described))


def _tidied(text: str) -> str:
    """Lines that were run together are parted. A long riddle keeps its end, where it asks."""
    text = " ".join(re.sub(r"(?<=[a-z][.,;!?])(?=[A-Z])", " ", text).split())
    if len(text) <= LONGEST_RIDDLE:
        return text
    return f"{text[: LONGEST_RIDDLE - ENDING]} {text[-ENDING:]}"
