"""Bringing about faults at a chosen moment, without depending on how fast the machine is."""

import sqlite3
import time
from contextlib import closing, contextmanager, suppress

import psutil
import pytest

from tests.servers.visitor import eventually


@contextmanager
def frozen(site):
    """The workers stand still, at a moment when they hold no lock on a SQLite database."""

    def freeze():
        _signal(workers := site.workers(), psutil.Process.suspend)
        if _is_unlocked(site):
            return workers
        return _signal(workers, psutil.Process.resume)

    workers = eventually(freeze)
    try:
        yield workers
    finally:
        _signal(workers, psutil.Process.resume)


def _signal(workers, send):
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            send(worker)


def _is_unlocked(site):
    if not (path := site.installation.data / "wenqu.sqlite3").exists():
        return True
    with (
        suppress(sqlite3.OperationalError),
        closing(sqlite3.connect(path, timeout=0.2)) as database,
    ):
        return database.execute("BEGIN IMMEDIATE")
    return False


@contextmanager
def midway(site, domain, job):
    """The workers stand still, with the job partly done."""

    def is_midway():
        now = domain.job(job)
        assert now["state"] in ("queued", "running"), now
        return now["state"] == "running" and 0 < now["done"] < now["total"]

    # Between looks the workers get only a moment, so they cannot slip past.
    for _ in range(10_000):
        with frozen(site) as workers:
            if is_midway():
                yield workers
                return
        time.sleep(0.15)
    pytest.fail("the job never got under way")


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()
