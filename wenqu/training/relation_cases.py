"""What the sources of relation examples have in common."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from wenqu.graph.answering.path import Path

HELD_OUT_ONE_IN = 8


@dataclass(frozen=True)
class Row:
    """A triple of a public set, with its masked question."""

    question: str
    subject: str
    relation: str
    object: str


@dataclass(frozen=True)
class Option:
    """A path, with one of the values that it leads to."""

    path: Path
    sample: str


@dataclass(frozen=True)
class Case:
    """A masked question. `wrong` is listed hardest first."""

    question: str
    right: Option | None
    wrong: Sequence[Option]


def is_held_out(key: str) -> bool:
    """Whether a relation, or a row's id, is kept from training in order to calibrate on it."""
    return zlib.crc32(key.encode()) % HELD_OUT_ONE_IN == 0
