"""Locks for all of a site's processes, on whichever hosts they run."""

import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from django.conf import settings
from django.db import connection
from filelock import FileLock

POLL_SECONDS = 0.05


def site_lock(name: str, patience: float | None = None) -> AbstractContextManager[Any]:
    """Raises `TimeoutError` after `patience` seconds of waiting. A process that dies lets go."""
    if connection.vendor == "postgresql":
        return _advisory_lock(name, patience)
    return FileLock(settings.DATA_DIR / f"{name}.lock", -1 if patience is None else patience)


@contextmanager
def _advisory_lock(name: str, patience: float | None) -> Iterator[None]:
    """It asks again and again. A statement that waited for the lock would hold a snapshot, which
    CREATE INDEX CONCURRENTLY in the lock's holder would wait for in turn.
    """
    deadline = time.monotonic() + (math.inf if patience is None else patience)
    while not _call("pg_try_advisory_lock", name):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Another process holds the lock on {name}")
        time.sleep(POLL_SECONDS)
    try:
        yield
    finally:
        _call("pg_advisory_unlock", name)


def _call(function: str, name: str) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [f"wenqu {name}"])
        return cursor.fetchone()[0]
