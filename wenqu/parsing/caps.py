"""Reading a file in a process of its own, so that the worst it can do is to be refused."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from wenqu.parsing import limits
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
            with self._child() as pipe:
                pipe.send((function, args))
                kind, value = self._outcome(pipe, progress)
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

    @contextmanager
    def _child(self) -> Iterator[Connection]:
        """Not a fork: the worker has threads, and models that would count against the cap."""
        ours, theirs = Pipe()
        arguments = map(str, (theirs.fileno(), self.memory_bytes))
        # Our folder, so that what a killed converter leaves behind is removed.
        with TemporaryDirectory(prefix="wenqu-", ignore_cleanup_errors=True) as scratch, ours:
            settings = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
            settings |= {"TMPDIR": scratch, "OPENBLAS_NUM_THREADS": "1"}
            with theirs:
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "wenqu.parsing.child", *arguments],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    env=os.environ | settings,
                    start_new_session=True,
                )
            with process:
                try:
                    yield ours
                finally:
                    with suppress(ProcessLookupError, PermissionError):
                        os.killpg(process.pid, signal.SIGKILL)
