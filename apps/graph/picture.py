"""Lays out an entity's neighbourhood: what points to it on the left, what it points to right."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from wenqu.graph.triple import Triple

MOST_A_SIDE = 10
ROW, BOX_WIDTH, BOX_HEIGHT, GAP, MARGIN = 44, 176, 32, 170, 8
# In half-width characters.
NAME_ROOM, RELATION_ROOM = 22, 14


@dataclass(frozen=True)
class Box:
    """`x` and `y` are its upper left corner."""

    name: str
    x: int
    y: int

    @property
    def label(self) -> str:
        return _fitted(self.name, NAME_ROOM)

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + BOX_WIDTH // 2, self.y + BOX_HEIGHT // 2


@dataclass(frozen=True)
class Spoke:
    """An arrow between the middle and `box`. The relation is written beside the box."""

    box: Box
    relation: str
    curve: str
    label_at: tuple[int, int]
    incoming: bool


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    middle: Box
    spokes: list[Spoke]
    left_out: int
    box_width: int = BOX_WIDTH
    box_height: int = BOX_HEIGHT


def picture_of(name: str, incoming: Sequence[Triple], outgoing: Sequence[Triple]) -> Picture:
    left, right = _varied(incoming), _varied(outgoing)
    height = max(len(left), len(right), 1) * ROW + 2 * MARGIN
    column = BOX_WIDTH + GAP
    middle = Box(name, MARGIN + column * bool(left), (height - BOX_HEIGHT) // 2)
    spokes = []
    for side, x in ((left, MARGIN), (right, middle.x + column)):
        top = (height - len(side) * ROW + ROW - BOX_HEIGHT) // 2
        for number, triple in enumerate(side):
            box = Box(triple.subject if side is left else triple.object, x, top + number * ROW)
            spokes.append(_spoke(middle, box, triple.relation))
    width = middle.x + column * bool(right) + BOX_WIDTH + MARGIN
    return Picture(width, height, middle, spokes, len(incoming) + len(outgoing) - len(spokes))


def _spoke(middle: Box, box: Box, relation: str) -> Spoke:
    """It bends beside the middle and runs level beside the box, where its label has room."""
    incoming, level, hub = box.x < middle.x, box.centre[1], middle.centre[1]
    if incoming:
        start, end = box.x + BOX_WIDTH, middle.x
        curve = f"M{start} {level}H{end - 70}C{end - 30} {level} {end - 45} {hub} {end - 8} {hub}h8"
        label = start + 8
    else:
        start, end = middle.x + BOX_WIDTH, box.x
        curve = f"M{start} {hub}C{start + 40} {hub} {start + 25} {level} {start + 65} {level}H{end}"
        label = end - 12
    return Spoke(box, _fitted(relation, RELATION_ROOM), curve, (label, level - 6), incoming)


def _varied(triples: Sequence[Triple]) -> list[Triple]:
    """One of each relation before a second of any, and then in their own order."""
    groups: dict[str, list[Triple]] = {}
    for triple in triples:
        groups.setdefault(triple.relation, []).append(triple)
    turns = [triple for turn in zip_longest(*groups.values()) for triple in turn if triple]
    return [t for group in groups.values() for t in group if t in turns[:MOST_A_SIDE]]


def _fitted(text: str, room: int) -> str:
    used = 0
    for place, character in enumerate(text):
        used += 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if used > room:
            return text[: place - 1] + "…"
    return text
