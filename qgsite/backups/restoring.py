"""Reading a backup into an empty or unwanted site, on either database."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from apps.jobs.locks import site_lock
from qgsite.backups import archive
from qgsite.backups.archive import BadBackup, Contents


def restore(path: Path) -> Contents:
    """The tables are made as they were when it was written, filled, and then migrated."""
    with _opened(path) as (backup, contents), site_lock("migrate"):
        former = set(archive.stored_files(apps))
        # SQLite alters tables only with its checks off, which cannot be done in a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            _fill_tables(backup, contents, _make_tables(contents))
            for name in contents.files:
                _store(backup, name)
        for name in former.difference(contents.files):
            default_storage.delete(name)
        if settings.SECRET_KEY_FILE.exists():
            settings.SECRET_KEY_FILE.write_bytes(backup.read(archive.SECRET_KEY))
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return contents


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, Contents]]:
    try:
        backup = ZipFile(path)
        contents = Contents(**json.loads(backup.read(archive.CONTENTS)))
        members = {
            *map(archive.rows_member, contents.rows),
            *map(archive.file_member, contents.files),
        }
        if backup.testzip() or not members | {archive.SECRET_KEY} <= set(backup.namelist()):
            raise BadZipFile
    except OSError as error:
        raise BadBackup(f"{path}: {error.strerror}.") from error
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise BadBackup(f"{path} is damaged, or is not a backup of Wenqu.") from error
    with backup:
        yield backup, contents


def _make_tables(contents: Contents) -> Apps:
    applied = [(app, name) for app, name in contents.migrations]
    known = MigrationExecutor(connection).loader.graph.nodes
    if contents.format != archive.FORMAT or not set(applied) <= known.keys():
        raise BadBackup("a later version of Wenqu wrote it. Upgrade this one first.")
    present = connection.introspection.django_table_names(only_existing=True)
    with connection.schema_editor() as editor:
        for table in [*present, MigrationRecorder.Migration._meta.db_table]:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    last = [node for node in applied if not graph.node_map[node].children.intersection(applied)]
    state = executor.migrate(last)
    state.clear_delayed_apps_cache()
    return state.apps


def _fill_tables(backup: ZipFile, contents: Contents, then: Apps) -> None:
    tables = archive.tables(then)
    for label in contents.rows:
        with _refusing(label):
            _fill(backup, tables[label])
    with _refusing("its rows do not fit together"):
        connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


@contextmanager
def _refusing(where: str) -> Iterator[None]:
    try:
        yield
    except (DataError, IntegrityError) as error:
        raise BadBackup(f"{where}: {' '.join(str(error).split())}") from error


def _fill(backup: ZipFile, model: type[Model]) -> None:
    """In SQL, since saving a model would set its automatic dates anew."""
    quote, meta = connection.ops.quote_name, model._meta
    with backup.open(archive.rows_member(meta.label_lower)) as lines, connection.cursor() as cursor:
        fields: list[Any] = [meta.get_field(name) for name in json.loads(next(lines))]
        columns = ", ".join(quote(field.column) for field in fields)
        table, places = quote(meta.db_table), ", ".join(["%s"] * len(fields))
        # A migration may have put rows there, which the backup has too.
        cursor.execute(f"DELETE FROM {table}")
        cursor.executemany(
            f"INSERT INTO {table} ({columns}) VALUES ({places})",
            (list(map(_for_database, fields, json.loads(line))) for line in lines),  # type: ignore[arg-type]
        )


def _for_database(field: Any, value: Any) -> Any:
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)


def _store(backup: ZipFile, name: str) -> None:
    """A name is never used for other bytes, so one that is there is kept, unless cut short."""
    member = backup.getinfo(archive.file_member(name))
    if default_storage.exists(name):
        if default_storage.size(name) == member.file_size:
            return
        default_storage.delete(name)
    with backup.open(member) as source:
        default_storage.save(name, File(source))
