"""Reading a file in a process of its own, so that the worst it can do is to be refused."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from wenqu.parsing import limits
from wenqu.parsing.children import borrowed_child
from wenqu.parsing.errors import UnreadableFile, too_slow

T = TypeVar("T")
Progress = Callable[[int, int], None]

REPORT_SECONDS = 1


@dataclass(frozen=True)
class Caps:
    memory_bytes: int
    seconds: float
    # How long it may go without finishing a page.
    step_seconds: float = limits.STEP_SECONDS

    def run(self, function: Callable[..., T], *args: Any, progress: Progress | None = None) -> T:
        """`function(*args)`, all picklable. `progress` is called every second, and may raise."""
        try:
            with borrowed_child(self.memory_bytes) as child:
                child.pipe.send((function, args))
                kind, value = self._outcome(child.pipe, progress)
                child.is_sound = kind == "result"
        except (EOFError, ConnectionError):
            # Native code aborts when it is refused memory.
            kind, value = "error", MemoryError()
        if kind == "result":
            result: T = value
            return result
        if isinstance(value, MemoryError | RecursionError):
            raise UnreadableFile(
                "too_complex",
                f"Reading the file takes more than {self.memory_bytes // limits.MEGABYTE} MB. "
                "Split it into parts.",
            )
        raise value

    def _outcome(self, pipe: Connection, progress: Progress | None) -> tuple[str, Any]:
        start = stepped = reported = time.monotonic()
        place = (0, 0)
        while True:
            if pipe.poll(min(REPORT_SECONDS, self.step_seconds, self.seconds)):
                kind, value = pipe.recv()
                if kind != "progress":
                    return kind, value
                place, stepped = value, time.monotonic()
            now = time.monotonic()
            if now - start > self.seconds or now - stepped > self.step_seconds:
                raise too_slow()
            if progress and now - reported >= REPORT_SECONDS:
                progress(*place)
                reported = now
