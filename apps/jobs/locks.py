"""Locks for all of a site's processes, on whichever hosts they run."""

from contextlib import AbstractContextManager
from typing import Any

from django.conf import settings
from django.db import connection
from filelock import FileLock

from wenqu.search.advisory import advisory_lock


def site_lock(name: str) -> AbstractContextManager[Any]:
    """Waits its turn. A process that dies lets go."""
    if connection.vendor == "postgresql":
        return advisory_lock(connection.cursor, name)
    return FileLock(settings.DATA_DIR / f"{name}.lock")
