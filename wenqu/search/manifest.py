"""The file that says what a folder of a local index holds."""

import json
import threading
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

from filelock import FileLock

View = TypeVar("View")
Groups = Mapping[int, Any]


class Manifest(Generic[View]):
    """It is replaced last and at once, so a write that is cut short is done again."""

    def __init__(self, folder: Path, load: Callable[[Groups], View]) -> None:
        self._path = folder / "manifest.json"
        self._load = load
        self._parsed: tuple[bytes, Groups] = b"", {}
        self._loaded: tuple[Groups, View] | None = None
        self._reloading = threading.Lock()

    def read(self) -> Groups:
        """The same object, for as long as the file is the same."""
        try:
            stored = self._path.read_bytes()
        except FileNotFoundError:
            stored = b""
        parsed = self._parsed
        if stored != parsed[0]:
            groups = json.loads(stored)["groups"] if stored else {}
            parsed = self._parsed = stored, {int(group): v for group, v in groups.items()}
        return parsed[1]

    def write(self, groups: Groups) -> None:
        draft = self._path.with_suffix(".draft")
        draft.write_text(json.dumps({"edition": uuid.uuid4().hex, "groups": dict(groups)}))
        draft.replace(self._path)

    def view(self) -> View:
        """What `load` made of the folder as it is now. Later writes don't change it."""
        with self._reloading:
            if self._loaded is None or self._loaded[0] is not self.read():
                with self.swapping():
                    groups = self.read()
                    self._loaded = groups, self._load(groups)
            return self._loaded[1]

    @contextmanager
    def swapping(self) -> Iterator[None]:
        """Files are removed only inside it, and so never from under a reader."""
        with FileLock(self._path.parents[1] / "swap.lock"):
            yield
