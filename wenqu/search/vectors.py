"""Vectors on disk, a file for each group of an index, and in memory, as one matrix."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wenqu.search.encoder import Encoder
from wenqu.search.index import Item, Progress

BATCH = 32


@dataclass(frozen=True)
class Vectors:
    """An item has a row for its text and one for each of its questions, side by side."""

    matrix: np.ndarray
    starts: np.ndarray
    ids: np.ndarray
    groups: np.ndarray

    @classmethod
    def load(cls, files: Mapping[int, Path]) -> "Vectors":
        stored = {group: rows for group, path in files.items() if len(rows := np.load(path))}
        if not stored:
            return cls(*[np.empty(0, np.int64)] * 4)
        rows = np.concatenate(list(stored.values()))
        groups = np.repeat(list(stored), [len(part) for part in stored.values()])
        starts = np.flatnonzero(np.diff(rows["id"], prepend=-1))
        return cls(rows["vector"].astype(np.float32), starts, rows["id"][starts], groups[starts])

    def cosines(self, query: np.ndarray, groups: Collection[int] | None) -> np.ndarray:
        """For each of `ids`, its nearest row's; minus infinity outside the groups."""
        best = np.maximum.reduceat(np.einsum("rh,h->r", self.matrix, query), self.starts)
        return (
            best if groups is None else np.where(np.isin(self.groups, list(groups)), best, -np.inf)
        )


def encode_items(
    items: Sequence[Item], encoder: Encoder, earlier: Path | None, progress: Progress | None
) -> np.ndarray:
    """The rows to store. Only texts that the group's earlier file lacks are encoded."""
    rows = [(item.id, text) for item in items for text in (item.in_context, *item.questions)]
    known = {int(row["digest"]): row["vector"] for row in np.load(earlier)} if earlier else {}
    missing = list(dict.fromkeys(text for _, text in rows if _digest(text) not in known))
    for done in range(0, len(missing), BATCH):
        batch = missing[done : done + BATCH]
        known.update(zip(map(_digest, batch), encoder.encode_all(batch), strict=True))
        if progress:
            progress(done + len(batch), len(missing))
    size = len(next(iter(known.values()), ()))
    layout = [("id", np.int64), ("digest", np.uint64), ("vector", np.float16, (size,))]
    return np.array([(id_, _digest(text), known[_digest(text)]) for id_, text in rows], layout)


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
