"""What any search engine must offer."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

Progress = Callable[[int, int], None]

MAX_VECTOR_TOKENS = 256


class SearchUnavailable(ConnectionError):
    """The index cannot be read or written just now, which is not the same as finding nothing."""


@dataclass(frozen=True)
class Item:
    """`context` (a title, a heading) and `questions` (that it answers) help to find `text`."""

    id: int
    text: str
    context: str = ""
    questions: tuple[str, ...] = ()

    @property
    def in_context(self) -> str:
        return f"{self.context}\n{self.text}".strip()


@dataclass(frozen=True)
class Hit:
    """`words` is BM25 as a share of the best hit's; `meaning` is a cosine."""

    id: int
    score: float
    words: float
    meaning: float


# Gives each group's stamp: any text that changes whenever its items do.
Wanted = Callable[[], Mapping[int, str]]
Load = Callable[[int], Sequence[Item]]


class Index(Protocol):
    """Items in groups. Any method may raise `SearchUnavailable`."""

    def stamps(self) -> Mapping[int, str]:
        """The groups that can be searched now."""

    def sync(
        self,
        wanted: Wanted,
        load: Load,
        progress: Progress | None = None,
        patience: float | None = None,
        like: Mapping[int, int] | None = None,
    ) -> None:
        """Come to hold exactly the wanted groups, loading those whose stamp differs.

        One process writes at a time, and `wanted` is asked only once it is this one's turn.
        `progress` hears (done, total) texts encoded, and may raise to abandon the work.
        After `patience` seconds no further group is begun, and search counts as unavailable.
        With any `patience`, slow work that only makes searches quicker is left to another call.
        `like` gives, for a new group, another whose vectors serve for the texts that they share.
        """

    def rebuild(self, wanted: Wanted, load: Load, progress: Progress | None = None) -> None:
        """Like `sync`, but trusts nothing that is stored. Searches go on meanwhile."""

    def drop(self) -> None: ...

    def search(self, query: str, limit: int, groups: Collection[int] | None = None) -> list[Hit]:
        """The best items, best first."""
