"""Vectors on disk, a file for each group of an index, and in memory, as one matrix."""

import shutil
import uuid
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from filelock import BaseFileLock, FileLock

from wenqu.search.manifest import Groups, Manifest


@dataclass(frozen=True)
class Matrix:
    rows: np.ndarray
    # For each item: its first row, its id and its group.
    starts: np.ndarray
    ids: np.ndarray
    groups: np.ndarray

    @classmethod
    def load(cls, files: Mapping[int, Path]) -> "Matrix":
        stored = {group: rows for group, path in files.items() if len(rows := np.load(path))}
        if not stored:
            return cls(*[np.empty(0, np.int64)] * 4)
        rows = np.concatenate(list(stored.values()))
        groups = np.repeat(list(stored), [len(part) for part in stored.values()])
        starts = np.flatnonzero(np.diff(rows["id"], prepend=-1))
        return cls(rows["vector"].astype(np.float32), starts, rows["id"][starts], groups[starts])

    def cosines(self, query: np.ndarray, groups: Collection[int] | None) -> np.ndarray:
        """For each of `ids`, its nearest row's; minus infinity outside the groups."""
        best = np.maximum.reduceat(np.einsum("rh,h->r", self.rows, query), self.starts)
        return (
            best if groups is None else np.where(np.isin(self.groups, list(groups)), best, -np.inf)
        )


class FolderVectors:
    """The manifest has each group's stamp and the name of its file."""

    def __init__(self, root: Path, encoder: str) -> None:
        self._root = root
        self._folder = root / f"vectors-{encoder}"
        self._manifest = Manifest(self._folder, self._load)

    def lock(self, patience: float | None) -> BaseFileLock:
        return FileLock(self._root / "write.lock", -1 if patience is None else patience)

    def stamps(self) -> dict[int, str]:
        return {group: stamp for group, (stamp, _) in self._manifest.read().items()}

    def is_empty(self) -> bool:
        return not self._manifest.read()

    def known(self, group: int) -> dict[int, np.ndarray]:
        _, file = self._manifest.read()[group]
        return {int(row["digest"]): row["vector"] for row in np.load(self._folder / file)}

    def write(self, group: int, stamp: str, rows: np.ndarray) -> None:
        name, content = f"{uuid.uuid4().hex}.npy", BytesIO()
        # Writing to a file itself, numpy would not say why it failed.
        np.save(content, rows)
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / name).write_bytes(content.getbuffer())
        self._publish({**self._manifest.read(), group: (stamp, name)})

    def remove(self, groups: Collection[int]) -> None:
        self._publish({g: held for g, held in self._manifest.read().items() if g not in groups})

    def nearest(
        self, query: np.ndarray, count: int, groups: Collection[int] | None, also: Collection[int]
    ) -> dict[int, float]:
        matrix = self._manifest.view()
        if not (count := min(count, len(matrix.ids))):
            return {}
        cosines = matrix.cosines(query, groups)
        nearest = np.argpartition(-cosines, count - 1)[:count]
        places = np.union1d(nearest, np.flatnonzero(np.isin(matrix.ids, list(also))))
        places = places[cosines[places] > -np.inf]
        return dict(zip(matrix.ids[places].tolist(), cosines[places].tolist(), strict=True))

    def forget_other_encoders(self) -> None:
        for path in self._root.glob("vectors-*"):
            if path != self._folder:
                shutil.rmtree(path)

    def drop(self) -> None:
        shutil.rmtree(self._root, ignore_errors=True)

    def _load(self, groups: Groups) -> Matrix:
        return Matrix.load({group: self._folder / file for group, (_, file) in groups.items()})

    def _publish(self, groups: Groups) -> None:
        in_use = {file for _, file in groups.values()}
        with self._manifest.swapping():
            self._manifest.write(groups)
            for path in self._folder.glob("*.npy"):
                if path.name not in in_use:
                    path.unlink()
            self.forget_other_encoders()
