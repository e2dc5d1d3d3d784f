"""Lines that were broken between words, or at a hyphen, in a language that spaces its words."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from wenqu.parsing.conventions import Conventions

# A shorter line that stops before it must is a heading, a name or an item.
SHORTEST_WRAPPED = 20
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def runs_on(before: str, after: str, is_full: bool, rules: Conventions) -> bool:
    """`is_full` says that the next line's first word would not have fitted on the line before."""
    if is_full and rules.unfinished.search(before) and (after[0].isalnum() or after[0] == "("):
        return True
    if rules.opens_block(after) or (rules.labelled.match(before) and rules.labelled.match(after)):
        return False
    if after[0].islower():
        is_long = len(before) >= rules.scaled(SHORTEST_WRAPPED)
        return is_full or (is_long and not rules.closed.search(before))
    return is_full and not (rules.whole.search(before) or rules.field.match(after))


class Joiner:
    """Joins lines. The document's own words tell regis-tration from part-time."""

    def __init__(self, lines: Iterable[str], rules: Conventions) -> None:
        self._lines, self._rules = list(lines), rules

    def __call__(self, lines: Sequence[str]) -> str:
        mended: list[str] = []
        for line in filter(None, lines):
            if mended and self._is_broken(mended[-1][-50:], line):
                mended[-1] = mended[-1][:-1] + line
            else:
                mended.append(line)
        return self._rules.join(mended)

    def _is_broken(self, before: str, after: str) -> bool:
        broken, rest = self._rules.broken_word.search(before), _WORD.match(after)
        if not broken or not rest or (rest[0][0].isupper() and not broken["start"].isupper()):
            return False
        start, end = broken["start"].lower(), rest[0].partition("-")[0].lower()
        if f"{start}-{end}" in self._words or start + end in self._words:
            return f"{start}-{end}" not in self._words
        return not (self._rules.prefix.match(start) or {start, end} <= self._words)

    @cached_property
    def _words(self) -> set[str]:
        """Those that stand whole on a line."""
        found: set[str] = set()
        was_broken = False
        for line in self._lines:
            words, is_broken = _WORD.findall(line.lower()), line.endswith("-")
            found.update(words[was_broken : len(words) - is_broken])
            was_broken = is_broken
        return found
