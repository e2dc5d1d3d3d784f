"""The processes that read files. Starting one takes longer than reading a small file."""

import atexit
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Pipe
from tempfile import TemporaryDirectory

# A child that was done this soon has little memory in use, and waits this long for another file.
KEEP_SECONDS = 2.0


class Child:
    """Not a fork: the worker has threads, and models that would count against the cap."""

    def __init__(self, memory_bytes: int, environment: dict[str, str]) -> None:
        self.terms = memory_bytes, environment
        self.is_sound = False
        with ExitStack() as held:
            # Our folder, so that what a killed converter leaves behind is removed.
            scratch = TemporaryDirectory(prefix="wenqu-", ignore_cleanup_errors=True)
            settings = {"TMPDIR": held.enter_context(scratch), "OPENBLAS_NUM_THREADS": "1"}
            ours, theirs = Pipe()
            self.pipe = held.enter_context(ours)
            with theirs:
                arguments = map(str, (theirs.fileno(), memory_bytes))
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "wenqu.parsing.child", *arguments],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    env=environment | settings,
                    # In a session of its own, Linux would disregard the worker's low priority.
                    process_group=0,
                )
            self.process = held.enter_context(process)
            self._held = held.pop_all()

    def end(self) -> None:
        with self._held, suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)


# Each with the timer that will end it. Whoever removes one owns it.
_waiting: dict[Child, threading.Timer] = {}


@contextmanager
def borrowed_child(memory_bytes: int) -> Iterator[Child]:
    """It is killed afterwards, unless it was quick and the caller has set `is_sound`."""
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    terms = memory_bytes, os.environ | {"PYTHONPATH": path}
    child, started = _take(terms) or Child(*terms), time.monotonic()
    child.is_sound = False
    try:
        yield child
    finally:
        if child.is_sound and time.monotonic() - started < KEEP_SECONDS:
            timer = _waiting[child] = threading.Timer(KEEP_SECONDS, _dismiss, [child])
            timer.daemon = True
            timer.start()
        else:
            child.end()


def _take(terms: tuple[int, dict[str, str]]) -> Child | None:
    for child in list(_waiting):
        if child.terms == terms and (timer := _waiting.pop(child, None)):
            timer.cancel()
            if child.process.poll() is None:
                return child
            child.end()
    return None


def _dismiss(child: Child) -> None:
    if _waiting.pop(child, None):
        child.end()


@atexit.register
def dismiss_children() -> None:
    for child in list(_waiting):
        _dismiss(child)
