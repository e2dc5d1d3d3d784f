"""Trying each part that the site depends on."""

from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import Error, connection

from apps.jobs import broker
from apps.jobs.preparing import languages_in_use
from apps.search.indexes import cluster
from wenqu.runtime.cache import ModelUnavailable, answering_specs


def database() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


@cache
def models() -> None:
    """Loads them, so that the first asker does not wait."""
    from wenqu.answering.bot import load_bot
    from wenqu.runtime.model import load_model

    for language in languages_in_use():
        load_bot(language)
        for spec in answering_specs(language):
            load_model(spec)


def search() -> None:
    if settings.ELASTICSEARCH_URLS:
        cluster().names(f"{settings.SERVER_PREFIX}-")


def files() -> None:
    default_storage.probe()  # type: ignore[attr-defined]


PROBES: dict[str, Callable[[], None]] = {
    "database": database,
    "models": models,
    "search": search,
    "queue": broker.probe,
    "files": files,
}


def fault_of(part: str) -> str | None:
    """Why it cannot be used. That may name hosts and users, so it is not for visitors."""
    try:
        PROBES[part]()
    except (Error, ModelUnavailable, OSError) as error:
        return " ".join(str(error).split())
    return None
