"""Vectors on disk, a file for each group of an index, and in memory, in blocks."""

import shutil
import uuid
from collections.abc import Collection, Mapping
from io import BytesIO
from pathlib import Path

import numpy as np
from filelock import BaseFileLock, FileLock

from wenqu.search.blocks import Matrix
from wenqu.search.manifest import Groups, Manifest


class FolderVectors:
    """The manifest has each group's stamp and the name of its file."""

    def __init__(self, root: Path, encoder: str) -> None:
        self._root = root
        self._folder = root / f"vectors-{encoder}"
        self._manifest = Manifest(self._folder, self._load)
        self._matrix: Matrix | None = None
        self._stamps: tuple[Groups, dict[int, str]] = {}, {}

    def lock(self, patience: float | None) -> BaseFileLock:
        return FileLock(self._root / "write.lock", -1 if patience is None else patience)

    def stamps(self) -> Mapping[int, str]:
        groups, last = self._manifest.read(), self._stamps
        if groups is not last[0]:
            last = self._stamps = groups, {group: stamp for group, (stamp, _) in groups.items()}
        return last[1]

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

    def tune(self) -> None:
        """Each reader arranges the vectors for itself, as it loads them."""

    def nearest(
        self, query: np.ndarray, count: int, groups: Collection[int] | None, also: Collection[int]
    ) -> dict[int, float]:
        return self._manifest.view().nearest(query, count, groups, also)

    def forget_other_encoders(self) -> None:
        for path in self._root.glob("vectors-*"):
            if path != self._folder:
                shutil.rmtree(path)

    def drop(self) -> None:
        shutil.rmtree(self._root, ignore_errors=True)

    def _load(self, groups: Groups) -> Matrix:
        files = {group: file for group, (_, file) in groups.items()}
        self._matrix = Matrix(self._folder, files, self._matrix)
        return self._matrix

    def _publish(self, groups: Groups) -> None:
        in_use = {file for _, file in groups.values()}
        with self._manifest.swapping():
            self._manifest.write(groups)
            for name in {path.name for path in self._folder.iterdir()} - in_use:
                if name.endswith(".npy"):
                    (self._folder / name).unlink()
            self.forget_other_encoders()
