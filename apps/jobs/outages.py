"""Faults of the site's surroundings, which pass without anyone changing the request or the job."""

import errno
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext_noop

from wenqu.search.index import SearchUnavailable

logger = logging.getLogger(__name__)

NO_SEARCH = gettext_noop("Search is unavailable just now.")
NO_FILES = gettext_noop("The file storage is unavailable just now.")
NO_DATABASE = gettext_noop("The database is unavailable just now.")
DISK_FULL = gettext_noop("The server's disk is full.")
TRY_LATER = gettext_noop("Please try again later.")

# SQLite's for a database or a shared-memory file that cannot grow, and Postgres's.
FULL_CODES = {"SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "53100"}


class FilesUnavailable(ConnectionError):
    """The server that keeps uploads cannot be reached, or refuses."""


def outage(error: BaseException) -> str | None:
    """What users are told, untranslated; none if the error is of another kind."""
    match error:
        case SearchUnavailable():
            return NO_SEARCH
        case FilesUnavailable():
            return NO_FILES
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return DISK_FULL
        case OperationalError() | InterfaceError():
            codes = {getattr(error.__cause__, a, None) for a in ("sqlite_errorname", "sqlstate")}
            return DISK_FULL if codes & FULL_CODES else NO_DATABASE
    return None


@contextmanager
def waiting_out_outages() -> Iterator[None]:
    """For work that a periodic chore will do again: an outage ends it with one line in the log."""
    try:
        yield
    except Exception as error:
        if not outage(error):
            raise
        logger.warning("Left for later: %s", " ".join(str(error).split()))
