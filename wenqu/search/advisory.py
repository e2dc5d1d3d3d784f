"""Postgres's advisory locks, which end with the connection that holds them."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

# Gives a psycopg cursor, always on the same connection for one thread.
Cursors = Callable[[], AbstractContextManager[Any]]

POLL_SECONDS = 0.05


@contextmanager
def advisory_lock(cursors: Cursors, name: str, patience: float | None = None) -> Iterator[None]:
    """Raises `TimeoutError` after `patience` seconds of waiting."""

    def call(function: str) -> Any:
        with cursors() as cursor:
            cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [f"wenqu {name}"])
            return cursor.fetchone()[0]

    if patience is None:
        call("pg_advisory_lock")
    else:
        deadline = time.monotonic() + patience
        while not call("pg_try_advisory_lock"):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Another process holds {name}")
            time.sleep(POLL_SECONDS)
    try:
        yield
    finally:
        call("pg_advisory_unlock")
