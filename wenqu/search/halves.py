"""What a `HybridIndex` asks of the places that keep its terms and its vectors."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

import numpy as np

# An item's id, and its terms with spaces between them.
Terms = tuple[int, str]


class TermStore(Protocol):
    """Raises `SearchUnavailable` for whatever keeps it from doing all that was asked."""

    def stamps(self) -> Mapping[int, str]:
        """Empty if the store is gone."""

    def write(self, groups: Mapping[int, Sequence[Terms]], stamps: Mapping[int, str]) -> None:
        """Replaces those groups, and once they can be found records `stamps` as all it holds."""

    def search(
        self, terms: Sequence[str], limit: int, groups: Collection[int] | None
    ) -> dict[int, float]:
        """The best items' BM25."""

    def anew(self) -> AbstractContextManager["TermStore"]:
        """An empty store, which takes this one's place at once when the block has ended well."""

    def drop(self) -> None: ...


class VectorStore(Protocol):
    """Shows only the vectors of one version of the encoder."""

    def lock(self, patience: float | None) -> AbstractContextManager[Any]:
        """For the index's one writer. Raises `TimeoutError`."""

    def stamps(self) -> Mapping[int, str]:
        """Every search asks, so it is quick for as long as nothing changes."""

    def known(self, group: int) -> dict[int, np.ndarray]:
        """The group's vectors, by their texts' digests."""

    def write(self, group: int, stamp: str, rows: np.ndarray) -> None:
        """Replaces the group at once with the rows of `encode_items`."""

    def remove(self, groups: Collection[int]) -> None: ...

    def tune(self) -> None:
        """Builds what keeps searches quick at the present size.

        It may take minutes, so it is called without the lock, and writes go on meanwhile.
        """

    def nearest(
        self, query: np.ndarray, count: int, groups: Collection[int] | None, also: Collection[int]
    ) -> dict[int, float]:
        """The cosines of the nearest items, and of those in `also`."""

    def forget_other_encoders(self) -> None: ...

    def drop(self) -> None: ...
