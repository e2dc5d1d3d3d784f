"""The tables for vectors in Postgres.

They are made on first use and not by a migration, since a site with a local index runs on a
Postgres that lacks the extension.
"""

from typing import Any

from django.db import NotSupportedError, ProgrammingError, connection, transaction

from apps.jobs.locks import site_lock
from wenqu.search.index import SearchUnavailable

# A vector's `store` repeats its group's name and encoder, for the condition of a partial index.
TABLES = """
CREATE EXTENSION IF NOT EXISTS vector;
CREATE TABLE IF NOT EXISTS search_group (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    encoder text NOT NULL,
    number bigint NOT NULL,
    stamp text NOT NULL,
    UNIQUE (name, encoder, number)
);
CREATE TABLE IF NOT EXISTS search_vector (
    group_id bigint NOT NULL REFERENCES search_group ON DELETE CASCADE,
    item bigint NOT NULL,
    digest bigint NOT NULL,
    vector halfvec NOT NULL
);
CREATE INDEX IF NOT EXISTS search_vector_group ON search_vector (group_id);
ALTER TABLE search_vector ADD COLUMN IF NOT EXISTS store text;
UPDATE search_vector SET store = name || ' ' || encoder
FROM search_group WHERE id = group_id AND store IS NULL;
CREATE INDEX IF NOT EXISTS search_vector_item ON search_vector (item);
ALTER TABLE search_group ADD COLUMN IF NOT EXISTS edition integer DEFAULT (random() * 2e9);
"""

HAS_LAST_COLUMN = """
SELECT 1 FROM pg_attribute WHERE attrelid = to_regclass('search_group') AND attname = 'edition'
"""

_ready: set[str] = set()


def make_tables() -> None:
    database = connection.settings_dict["NAME"]
    if database in _ready:
        return
    if not _rows(HAS_LAST_COLUMN):
        try:
            with site_lock("vector tables"), transaction.atomic():
                _rows(TABLES)
        except (NotSupportedError, ProgrammingError) as error:
            raise SearchUnavailable(f"pgvector: {' '.join(str(error).split())}") from error
    # A transaction may yet be undone, and the tables with it.
    if not connection.in_atomic_block:
        _ready.add(database)


def rows_of(sql: str, values: dict[str, Any] | None = None) -> list[Any]:
    make_tables()
    return _rows(sql, values)


def _rows(sql: str, values: dict[str, Any] | None = None) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []
