"""How a parser that works page by page says how far it is."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

listener: ContextVar[Callable[[int, int], None] | None] = ContextVar("listener", default=None)


def counted(items: Sequence[T]) -> Iterator[T]:
    for done, item in enumerate(items):
        if report := listener.get():
            report(done, len(items))
        yield item
