"""Writing a backup while the site runs."""

import json
import shutil
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from itertools import chain
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils.duration import duration_iso_string

from qgsite.backups import archive
from qgsite.backups.archive import Contents


def save(file: IO[bytes]) -> Contents:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as backup:
        tried: dict[str, bool] = {}
        while (contents := _save_moment(backup, tried)) is None:
            pass
        backup.writestr(archive.SECRET_KEY, settings.SECRET_KEY)
        backup.writestr(archive.CONTENTS, json.dumps(asdict(contents)))
    return contents


def _save_moment(backup: ZipFile, tried: dict[str, bool]) -> Contents | None:
    """None if a file has gone since this moment began, so that a later one has to be taken.

    A stored file never changes, so those already copied serve the later moment too. One that a
    later moment still names was not deleted but lost.
    """
    with _one_moment():
        names = sorted(set(archive.stored_files(apps)))
        copied = {name: _copy(backup, name) for name in names if name not in tried}
        tried |= copied
        if not all(copied.values()):
            return None
        tables = archive.tables(apps)
        return Contents(
            archive.FORMAT,
            sorted(map(list, MigrationRecorder(connection).applied_migrations())),
            {name: _save_rows(backup, tables[name]) for name in tables.keys() - archive.LEFT_OUT},
            files=[name for name in names if tried[name]],
            missing=[name for name in names if not tried[name]],
        )


@contextmanager
def _one_moment() -> Iterator[None]:
    """Django's `atomic` would hold SQLite's lock for writing, and on Postgres see later commits."""
    postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _copy(backup: ZipFile, name: str) -> bool:
    try:
        source = default_storage.open(name)
    except FileNotFoundError:
        return False
    with source, backup.open(archive.file_member(name), "w", force_zip64=True) as target:
        shutil.copyfileobj(source, target)
    return True


def _save_rows(backup: ZipFile, model: type[Model]) -> int:
    fields = [field.attname for field in model._meta.local_concrete_fields if not field.generated]
    rows = model._base_manager.order_by("pk").values_list(*fields).iterator()
    member, count = archive.rows_member(model._meta.label_lower), -1
    with backup.open(member, "w", force_zip64=True) as target:
        for row in chain([fields], rows):
            target.write(f"{json.dumps(row, default=_as_text)}\n".encode())
            count += 1
    return count


def _as_text(value: Any) -> str:
    """As its field's `to_python` reads it. Django's encoder would cut times to milliseconds."""
    match value:
        case bytes() | memoryview():
            return b64encode(value).decode()
        case timedelta():
            return duration_iso_string(value)
    return str(value)
