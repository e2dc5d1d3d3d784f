"""The index that needs no server: tantivy for terms and a matrix for vectors, in one folder."""

import json
import shutil
import threading
import uuid
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import tantivy
from filelock import FileLock

from wenqu.packs import Pack
from wenqu.search.encoder import Encoder
from wenqu.search.index import Hit, Index, Item, Progress
from wenqu.search.term_index import TermIndex
from wenqu.search.vectors import Vectors, encode_items

# Raise it when terms or files change: the index is then built again.
FORMAT = 1
# How many hits each half of the search hands to the ranking.
POOL = 100

# For each group, its stamp and the name of its file of vectors.
Manifest = dict[int, tuple[str, str]]


@dataclass(frozen=True)
class Snapshot:
    manifest: Manifest
    terms: tantivy.Searcher
    vectors: Vectors


class LocalIndex:
    """The manifest is replaced last and at once, so a write that is cut short is done again."""

    def __init__(self, folder: Path, pack: Pack) -> None:
        self._pack = pack
        self._encoder = Encoder(pack)
        self._root = folder
        self._folder = folder / f"{FORMAT}-{self._encoder.version}"
        self._terms = TermIndex(self._folder / "terms", pack)
        self._snapshot: Snapshot | None = None
        self._reloading = threading.Lock()

    def stamps(self) -> dict[int, str]:
        return {group: stamp for group, (stamp, _) in self._manifest().items()}

    def sync(
        self,
        wanted: Callable[[], Mapping[int, str]],
        load: Callable[[int], Sequence[Item]],
        progress: Progress | None = None,
    ) -> None:
        self._root.mkdir(parents=True, exist_ok=True)
        with FileLock(self._root / "write.lock"):
            manifest, stamps = self._manifest(), wanted()
            if gone := manifest.keys() - stamps.keys():
                self._terms.replace(dict.fromkeys(gone, ()))
                manifest = self._publish({g: manifest[g] for g in manifest.keys() - gone})
            for group, stamp in stamps.items():
                if group not in manifest or manifest[group][0] != stamp:
                    file = self._write(group, load(group), manifest, progress)
                    manifest = self._publish({**manifest, group: (stamp, file)})

    def search(self, query: str, limit: int, groups: Collection[int] | None = None) -> list[Hit]:
        snapshot = self._current()
        if snapshot is None or not len(ids := snapshot.vectors.ids):
            return []
        words = self._terms.search(snapshot.terms, query, max(POOL, limit), groups)
        meaning = snapshot.vectors.cosines(self._encoder.encode(query), groups)
        count = min(max(POOL, limit), len(ids))
        nearest = np.argpartition(-meaning, count - 1)[:count]
        places = np.union1d(nearest, np.flatnonzero(np.isin(ids, list(words))))
        weight = self._pack.rules("answering")["search"]["meaning_weight"]
        hits = [
            Hit(id_, words.get(id_, 0.0) + weight * cosine, words.get(id_, 0.0), cosine)
            for id_, cosine in zip(ids[places].tolist(), meaning[places].tolist(), strict=True)
            if cosine > -np.inf
        ]
        return sorted(hits, key=lambda hit: (-hit.score, hit.id))[:limit]

    def _write(
        self, group: int, items: Sequence[Item], manifest: Manifest, progress: Progress | None
    ) -> str:
        earlier = self._folder / manifest[group][1] if group in manifest else None
        rows = encode_items(items, self._encoder, earlier, progress)
        self._terms.replace({group: items})
        name = f"{uuid.uuid4().hex}.npy"
        np.save(self._folder / name, rows)
        return name

    def _manifest(self) -> Manifest:
        try:
            stored = json.loads((self._folder / "manifest.json").read_bytes())
        except FileNotFoundError:
            return {}
        return {int(group): (stamp, file) for group, (stamp, file) in stored.items()}

    def _publish(self, manifest: Manifest) -> Manifest:
        draft = self._folder / "manifest.draft"
        draft.write_text(json.dumps(manifest))
        in_use = {file for _, file in manifest.values()}
        with FileLock(self._root / "swap.lock"):
            draft.replace(self._folder / "manifest.json")
            for path in self._folder.glob("*.npy"):
                if path.name not in in_use:
                    path.unlink()
        for path in self._root.iterdir():
            if path.is_dir() and path != self._folder:
                shutil.rmtree(path)
        return manifest

    def _current(self) -> Snapshot | None:
        with self._reloading:
            if not (manifest := self._manifest()):
                return None
            if self._snapshot is None or self._snapshot.manifest != manifest:
                with FileLock(self._root / "swap.lock"):
                    manifest = self._manifest()
                    files = {group: self._folder / file for group, (_, file) in manifest.items()}
                    self._snapshot = Snapshot(manifest, self._terms.open(), Vectors.load(files))
            return self._snapshot


@cache
def open_index(folder: Path, language: str) -> Index:
    return LocalIndex(folder, Pack(language))
