"""Names that take the place of what a writer's vocabulary cannot spell, and give it back."""

import re
from collections.abc import Callable, Iterable

WORD_OR_SIGN = re.compile(r"[^\W\d_]+|\S")


class StandIns:
    """For one prompt. What is left when the names run out stays as it is, and is not written."""

    def __init__(self, names: Iterable[str], can_spell: Callable[[str], bool]) -> None:
        self._free = iter(names)
        self._can_spell = can_spell
        self._glued: set[tuple[str, str]] = set()
        self.names: dict[str, str] = {}

    def hide(self, text: str) -> str:
        return WORD_OR_SIGN.sub(self._hidden, text)

    def restore(self, text: str, opening_marks: str = "") -> str:
        originals = {name: original for original, name in self.names.items()}
        if originals:
            text = re.sub("|".join(originals), lambda name: originals[name[0]], text)
        opened = {(mark, original) for mark in opening_marks for original in self.names}
        for left, right in sorted(self._glued | opened):
            text = text.replace(f"{left} {right}", left + right)
        return text

    def _hidden(self, found: re.Match[str]) -> str:
        """A name is one token only if a space precedes it and no letter or digit follows."""
        original = found[0]
        if all(map(self._can_spell, original)):
            return original
        if not (name := self.names.get(original) or next(self._free, None)):
            return original
        self.names[original] = name
        before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
        if before.strip():
            self._glued.add((before, original))
        if after.isalnum():
            self._glued.add((original, after))
        return f" {name} " if after.isalnum() else f" {name}"
