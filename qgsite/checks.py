"""What `check` says about the servers and the other hosts. It changes nothing on them."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core import checks
from django.db import connection

from apps.jobs import hosts
from apps.jobs.models import Presence
from apps.jobs.preparing import languages_in_use
from apps.search.indexes import uses_pgvector
from qgsite.monitoring.probes import fault_of
from wenqu.runtime.backbone import cache_folder
from wenqu.runtime.cache import DEFAULT_LANGUAGE, every_spec, is_prepared

Messages = Iterator[checks.CheckMessage]

LEAST_FREE_BYTES = 200 * 2**20
# The first with vectors in half precision.
LEAST_PGVECTOR = (0, 7)
SETTING_OF = {
    "database": "DATABASE_URL",
    "search": "ELASTICSEARCH_URL",
    "queue": "CELERY_BROKER_URL",
    "files": "WENQU_FILES and the AWS_* variables",
}
TO_SHARE = {
    "index": ("search index", "set the same ELASTICSEARCH_URL and WENQU_PREFIX"),
    "queue": ("queue", "set the same CELERY_BROKER_URL and WENQU_PREFIX"),
    "files": ("uploaded files", "set WENQU_FILES to the same bucket or shared folder"),
    "key": ("secret key", "set the same WENQU_SECRET_KEY"),
}


def check_site(**kwargs: Any) -> list[checks.CheckMessage]:
    faults = {part: fault for part in SETTING_OF if (fault := fault_of(part)) is not None}
    messages: list[checks.CheckMessage] = [
        checks.Error(
            f"The {part} cannot be used: {fault}",
            hint=f"Start its server, or correct {SETTING_OF[part]}.",
            id="wenqu.E001",
        )
        for part, fault in faults.items()
    ]
    messages += [*_models("database" not in faults and _has_tables()), *_disk(), *_one_host()]
    return messages if "database" in faults else [*messages, *unworkable(), *_workers()]


def unworkable() -> Messages:
    """What keeps the site from starting, since no waiting would mend it."""
    if settings.SECURE_SSL_REDIRECT and not settings.PROXIES:
        yield checks.Error(
            "WENQU_HTTPS is set without WENQU_PROXIES, so every page would redirect to itself.",
            hint="Put a reverse proxy with TLS in front, and set WENQU_PROXIES=1.",
            id="wenqu.E002",
        )
    if uses_pgvector() and (lack := _pgvector_lack()):
        message = "With Elasticsearch and Postgres, vectors are kept by pgvector."
        yield checks.Error(message, hint=lack, id="wenqu.E003")
    for part, names in (hosts.disagreements() if _has_tables() else {}).items():
        what, remedy = TO_SHARE[part]
        yield checks.Error(
            f"This site also runs on {', '.join(sorted(names))}, which does not share its {what}.",
            hint=f"On every host, {remedy}.",
            id="wenqu.E004",
        )


def _pgvector_lack() -> str | None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT installed_version, default_version, current_setting('is_superuser') = 'on'"
            " FROM pg_available_extensions WHERE name = 'vector'"
        )
        installed, available, may_install = cursor.fetchone() or (None, "0.0", False)
    if tuple(map(int, (installed or available).split(".")[:2])) < LEAST_PGVECTOR:
        return "Install pgvector 0.7 or later on the database server."
    if not installed and not may_install:
        return "As a superuser, run CREATE EXTENSION vector in this database."
    return None


def _workers() -> Messages:
    roles = set(Presence.objects.alive().values_list("role", flat=True) if _has_tables() else [])
    for queue in settings.QUEUES:
        if hosts.WEB in roles and queue not in roles:
            yield checks.Warning(
                f"No worker serves the {queue} queue, so its jobs wait.",
                hint=f"Run: wenqu start --only {queue}",
                id="wenqu.W001",
            )


def _models(has_domains: bool) -> Messages:
    codes = (languages_in_use() if has_domains else []) or [DEFAULT_LANGUAGE]
    if missing := [spec.name for spec in every_spec(codes) if not is_prepared(spec)]:
        yield checks.Info(
            f"These models are not in {cache_folder()} yet: {', '.join(missing)}.",
            hint="`wenqu prepare` downloads them; without a network, give it --bundle.",
            id="wenqu.I001",
        )
    encoder = os.environ.get("WENQU_ENCODER")
    if encoder and "@" not in encoder and not Path(encoder).is_dir():
        yield checks.Warning(
            "WENQU_ENCODER names no revision, so two hosts could fetch different models.",
            hint=f"Write it as {encoder}@COMMIT.",
            id="wenqu.W002",
        )


def _disk() -> Messages:
    if (free := shutil.disk_usage(settings.DATA_DIR).free) < LEAST_FREE_BYTES:
        message = f"Only {free // 2**20} MB are free for {settings.DATA_DIR}."
        yield checks.Warning(message, id="wenqu.W003")


def _one_host() -> Messages:
    if settings.HAS_REDIS and not uses_pgvector():
        yield checks.Info(
            "The search index is in the data folder, so all workers must run on this host.",
            hint="For several hosts, set DATABASE_URL and ELASTICSEARCH_URL.",
            id="wenqu.I002",
        )


def _has_tables() -> bool:
    return Presence._meta.db_table in connection.introspection.table_names()
