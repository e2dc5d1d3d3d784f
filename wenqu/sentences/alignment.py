"""Where in a source each stretch of a sentence could have been copied from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Run:
    """`size` characters from `start` in the sentence stand at `place` in the source, or nowhere."""

    start: int
    size: int
    place: int | None


def runs(sentence: Sequence[str], source: Sequence[str], near: int = 0) -> Iterator[Run]:
    """Longest first from the left; of equals, the next one on from the last, or from `near`."""
    places: dict[str, list[int]] = {}
    for place, key in enumerate(source):
        places.setdefault(key, []).append(place)
    start = 0
    while start < len(sentence):
        found = [
            (-_common(sentence, start, source, place), place < near, abs(place - near), place)
            for place in places.get(sentence[start], ())
        ]
        run = Run(start, -min(found)[0], min(found)[-1]) if found else Run(start, 1, None)
        yield run
        start += run.size
        if run.place is not None and run.size > 1:
            near = run.place + run.size


def _common(one: Sequence[str], start: int, other: Sequence[str], place: int) -> int:
    size, most = 0, min(len(one) - start, len(other) - place)
    while size < most and one[start + size] == other[place + size]:
        size += 1
    return size
