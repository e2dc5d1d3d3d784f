"""What answering needs from whoever stores a domain's triples.

Every call is a bounded look-up in an index, so its cost does not grow with the graph.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from wenqu.graph.triple import Triple


@dataclass(frozen=True)
class Name:
    """One way to find `node`, which is a subject or an object exactly as its triples spell it.

    `spelling` is the folded name or alias that `key` was made from; see `wenqu.graph.names`.
    """

    key: str
    spelling: str
    node: str


class Graph(Protocol):
    """Holds only triples that may be cited."""

    def names(self, keys: Collection[str], limit: int) -> Sequence[Name]:
        """Those filed under any of `keys`."""

    def by_subject(self, subjects: Collection[str], limit: int) -> Sequence[Triple]:
        """The triples about any of `subjects`."""

    def by_object(self, objects: Collection[str], relation: str, limit: int) -> Sequence[Triple]:
        """The triples of `relation` that end at any of `objects`."""

    def relations_to(self, objects: Collection[str], limit: int) -> Sequence[str]:
        """The distinct relations that end at any of `objects`."""
