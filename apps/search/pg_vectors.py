"""Vectors in Postgres, through pgvector.

The tables are made on first use and not by a migration, since a site with a local index runs on a
Postgres that lacks the extension.
"""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from django.db import NotSupportedError, ProgrammingError, connection, transaction
from pgvector import HalfVector

from apps.jobs.locks import site_lock
from wenqu.search.index import SearchUnavailable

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
"""
OWN = "name = %(name)s AND encoder = %(encoder)s"
VECTORS = f"search_vector JOIN search_group ON id = group_id WHERE {OWN}"
# Exact, as the local index is: an approximate one would give the two sizes different answers.
NEAREST = f"""
WITH scored AS (
    SELECT item, -min(vector <#> %(query)s::halfvec) AS cosine FROM {VECTORS}
    AND (%(groups)s::bigint[] IS NULL OR number = ANY(%(groups)s::bigint[])) GROUP BY item
)
(SELECT * FROM scored ORDER BY cosine DESC, item LIMIT %(count)s)
UNION SELECT * FROM scored WHERE item = ANY(%(also)s::bigint[])
"""

_ready: set[str] = set()


class PostgresVectors:
    def __init__(self, name: str, encoder: str) -> None:
        self._own = {"name": name, "encoder": encoder}

    def lock(self, patience: float | None) -> AbstractContextManager[Any]:
        return site_lock(f"index {self._own['name']}", patience)

    def stamps(self) -> dict[int, str]:
        return dict(self._run(f"SELECT number, stamp FROM search_group WHERE {OWN}"))

    def is_empty(self) -> bool:
        return not self._run(f"SELECT 1 FROM search_group WHERE {OWN} LIMIT 1")

    def known(self, group: int) -> dict[int, np.ndarray]:
        sql = f"SELECT digest, halfvec_send(vector) FROM {VECTORS} AND number = %(group)s"
        rows = self._run(sql, group=group)
        return {digest: HalfVector.from_binary(vector).to_numpy() for digest, vector in rows}

    @transaction.atomic
    def write(self, group: int, stamp: str, rows: np.ndarray) -> None:
        self._run(f"DELETE FROM search_group WHERE {OWN} AND number = %(group)s", group=group)
        [(group_id,)] = self._run(
            "INSERT INTO search_group (name, encoder, number, stamp)"
            " VALUES (%(name)s, %(encoder)s, %(group)s, %(stamp)s) RETURNING id",
            group=group,
            stamp=stamp,
        )
        with connection.cursor() as cursor:
            cursor.executemany(
                "INSERT INTO search_vector VALUES (%s, %s, %s, %s)",
                [(group_id, int(id_), int(digest), _text(vector)) for id_, digest, vector in rows],
            )

    def remove(self, groups: Collection[int]) -> None:
        """Whichever encoder made them."""
        sql = "DELETE FROM search_group WHERE name = %(name)s AND number = ANY(%(groups)s)"
        self._run(sql, groups=list(groups))

    def nearest(
        self, query: np.ndarray, count: int, groups: Collection[int] | None, also: Collection[int]
    ) -> dict[int, float]:
        within = None if groups is None else list(groups)
        return dict(
            self._run(NEAREST, query=_text(query), count=count, groups=within, also=list(also))
        )

    def forget_other_encoders(self) -> None:
        """Not done unasked: while hosts change over one by one, some still need the old."""
        self._run("DELETE FROM search_group WHERE name = %(name)s AND encoder <> %(encoder)s")

    def drop(self) -> None:
        self._run("DELETE FROM search_group WHERE name = %(name)s")

    def _run(self, sql: str, **values: Any) -> Sequence[Any]:
        make_tables()
        return _rows(sql, self._own | values)


def stored_names() -> set[str]:
    make_tables()
    return {name for (name,) in _rows("SELECT DISTINCT name FROM search_group")}


def make_tables() -> None:
    database = connection.settings_dict["NAME"]
    if database in _ready:
        return
    if _rows("SELECT to_regclass('search_vector')") == [(None,)]:
        try:
            with site_lock("vector tables"), transaction.atomic():
                _rows(TABLES)
        except (NotSupportedError, ProgrammingError) as error:
            raise SearchUnavailable(f"pgvector: {' '.join(str(error).split())}") from error
    # A transaction may yet be undone, and the tables with it.
    if not connection.in_atomic_block:
        _ready.add(database)


def _rows(sql: str, values: dict[str, Any] | None = None) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def _text(vector: np.ndarray) -> str:
    return HalfVector(vector).to_text()
