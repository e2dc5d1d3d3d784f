"""The process that `wenqu.parsing.children` starts: it makes calls until one fails."""

import os
import pickle
import resource
import signal
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from wenqu.parsing import progress


def main(descriptor: int, memory: int) -> None:
    pipe = Connection(descriptor)
    # The data limit, unlike the one on address space, leaves out what libraries only reserve.
    with suppress(ValueError):  # A lower limit is already in force, or the system has none.
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    threading.Thread(target=_end_with_parent, daemon=True).start()
    progress.listener.set(lambda done, total: pipe.send(("progress", (done, total))))
    try:
        while True:
            function, args = pipe.recv()
            pipe.send(("result", function(*args)))
    except Exception as error:  # noqa: BLE001 - raised again in the parent
        traceback.clear_frames(error.__traceback__)
        pipe.send(("error", _portable(error)))


def _end_with_parent() -> None:
    """The parent holds stdin open, and never writes to it."""
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)


def _portable(error: BaseException) -> BaseException:
    """Libraries report running out of memory in their own ways, often as another error's cause."""
    trace = "".join(traceback.format_exception(error))
    if any(sign in trace for sign in ("MemoryError", "bad_alloc", "Failed to allocate")):
        return MemoryError()
    try:
        copy: BaseException = pickle.loads(pickle.dumps(error))
    except (pickle.PickleError, TypeError, AttributeError):
        copy = RuntimeError(repr(error))
    copy.add_note(trace)
    return copy


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
