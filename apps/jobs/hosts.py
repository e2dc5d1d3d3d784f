"""Which processes serve this site just now, and whether they all look in the same places."""

import socket
from collections.abc import Iterable

from django.conf import settings
from django.db import connection
from django.db.models.functions import Now
from django.utils.crypto import salted_hmac

from apps.jobs.models import Presence

WEB = "web"


def announce(roles: Iterable[str]) -> None:
    """A role is `WEB` or the name of a queue."""
    for role in roles:
        details = {"host": socket.gethostname()[:255], "places": places(), "seen_at": Now()}
        Presence.objects.update_or_create(folder=settings.DATA_MARK, role=role, defaults=details)
    Presence.objects.long_gone().delete()


def withdraw(roles: Iterable[str]) -> None:
    Presence.objects.filter(folder=settings.DATA_MARK, role__in=roles).delete()


def places() -> dict[str, str]:
    """Servers go by their kind alone, since each host may have its own address for them."""
    on_servers = settings.ELASTICSEARCH_URLS and connection.vendor == "postgresql"
    return {
        "index": settings.SERVER_PREFIX if on_servers else settings.DATA_MARK,
        "queue": settings.SERVER_PREFIX if settings.HAS_REDIS else settings.DATA_MARK,
        "files": settings.FILES_MARK,
        "key": salted_hmac("wenqu.hosts", "key", algorithm="sha256").hexdigest()[:16],
    }


def disagreements() -> dict[str, set[str]]:
    """For each place, the hosts with other data folders that do not share it with this one."""
    others = list(Presence.objects.alive().exclude(folder=settings.DATA_MARK))
    differing = {
        part: {other.host for other in others if other.places.get(part) != own}
        for part, own in places().items()
    }
    return {part: hosts for part, hosts in differing.items() if hosts}
