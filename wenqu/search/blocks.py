"""Vectors in memory, in blocks, so that a change to one group reloads only its neighbours."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

GROUPS_A_BLOCK = 64
# Rows beyond these take a byte a number instead of four, which moves a cosine by about 0.001.
EXACT_ROWS = 20_000


@dataclass(frozen=True)
class Block:
    rows: np.ndarray
    # What each row of bytes is multiplied by; none if the rows are exact.
    scales: np.ndarray | None
    # For each item: its first row, its id and its group.
    starts: np.ndarray
    ids: np.ndarray
    groups: np.ndarray

    @classmethod
    def load(cls, folder: Path, files: Mapping[int, str], room: int) -> "Block | None":
        """Exact if it has no more rows than `room`, and None if it has none."""
        stored = {g: rows for g, name in files.items() if len(rows := np.load(folder / name))}
        if not stored:
            return None
        rows = np.concatenate(list(stored.values()))
        groups = np.repeat(list(stored), [len(part) for part in stored.values()])
        starts = np.flatnonzero(np.diff(rows["id"], prepend=-1))
        vectors = rows["vector"].astype(np.float32)
        held, scales = (vectors, None) if len(rows) <= room else _in_bytes(vectors)
        return cls(held, scales, starts, rows["id"][starts], groups[starts])

    def suits(self, room: int) -> bool:
        return (self.scales is None) == (len(self.rows) <= room)

    def cosines(self, query: np.ndarray, in_bytes: np.ndarray, scale: np.ndarray) -> np.ndarray:
        """For each of `ids`, its nearest row's."""
        if self.scales is None:
            cosines: np.ndarray = np.einsum("rh,h->r", self.rows, query)
        else:
            import numkong

            cosines = np.asarray(numkong.dot(self.rows, in_bytes)) * self.scales * scale
        if len(self.starts) == len(cosines):
            return cosines
        return np.maximum.reduceat(cosines, self.starts)


class Matrix:
    """`files` are each group's, in `folder`. Blocks of the same files are shared with `former`."""

    def __init__(self, folder: Path, files: Mapping[int, str], former: "Matrix | None") -> None:
        self._blocks: dict[tuple[str, ...], Block] = {}
        room = EXACT_ROWS
        for _, run in groupby(sorted(files), lambda group: group // GROUPS_A_BLOCK):
            own = {group: files[group] for group in run}
            block = former._blocks.get(tuple(own.values())) if former else None
            if block := block if block and block.suits(room) else Block.load(folder, own, room):
                self._blocks[tuple(own.values())] = block
                room -= len(block.rows)
        self._ids = _joined([block.ids for block in self._blocks.values()])

    def nearest(
        self, query: np.ndarray, count: int, groups: Collection[int] | None, also: Collection[int]
    ) -> dict[int, float]:
        if not (count := min(count, len(self._ids))):
            return {}
        cosines = self._cosines(query, groups)
        nearest = np.argpartition(cosines, -count)[-count:]
        places = np.union1d(nearest, np.flatnonzero(np.isin(self._ids, list(also))))
        places = places[cosines[places] > -np.inf]
        return dict(zip(self._ids[places].tolist(), cosines[places].tolist(), strict=True))

    def _cosines(self, query: np.ndarray, groups: Collection[int] | None) -> np.ndarray:
        """Minus infinity outside the groups."""
        forms, blocks = (query, *_in_bytes(query)), self._blocks.values()
        if groups is None:
            return _joined([block.cosines(*forms) for block in blocks])
        wanted = np.isin(_joined([block.groups for block in blocks]), list(groups))
        parts = np.split(wanted, np.cumsum([len(block.ids) for block in blocks])[:-1])
        return _joined(
            [
                np.where(part, block.cosines(*forms) if part.any() else 0, -np.inf)
                for block, part in zip(blocks, parts, strict=True)
            ]
        )


def _in_bytes(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scales = np.abs(vectors).max(axis=-1) / 127
    return np.rint(vectors / scales[..., None]).astype(np.int8), scales


def _joined(parts: Sequence[np.ndarray]) -> np.ndarray:
    return np.concatenate(parts) if parts else np.empty(0, np.int64)
