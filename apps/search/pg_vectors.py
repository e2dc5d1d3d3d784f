"""Vectors in Postgres, through pgvector."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Any

import numpy as np
from django.db import connection, transaction
from pgvector import HalfVector

from apps.jobs.locks import site_lock
from apps.search import pg_graphs
from apps.search.pg_tables import rows_of

OWN = "name = %(name)s AND encoder = %(encoder)s"
VECTORS = f"search_vector JOIN search_group ON id = group_id WHERE {OWN}"
WITHIN = f"{VECTORS} AND (%(groups)s::bigint[] IS NULL OR number = ANY(%(groups)s::bigint[]))"
AMONG = "search_vector WHERE store = %(store)s AND item = ANY(%(items)s::bigint[])"
NEAREST = """
WITH scored AS (SELECT item, -min(vector <#> %(query)s::halfvec) AS cosine FROM {} GROUP BY item)
(SELECT * FROM scored ORDER BY cosine DESC, item LIMIT %(count)s)
UNION SELECT * FROM scored WHERE item = ANY(%(also)s::bigint[])
"""
STAMPING = """
INSERT INTO search_group (name, encoder, number, stamp)
VALUES (%(name)s, %(encoder)s, %(group)s, %(stamp)s)
ON CONFLICT (name, encoder, number) DO UPDATE SET stamp = excluded.stamp, edition = DEFAULT
RETURNING id
"""
STATE = f"SELECT count(*), sum(edition) FROM search_group WHERE {OWN}"
HELD = "SELECT item, digest, halfvec_send(vector), ctid FROM search_vector WHERE group_id = %(id)s"
# An item may have several rows: one for its text, and one for each of its questions.
ROWS_AN_ITEM = 2


class PostgresVectors:
    def __init__(self, name: str, encoder: str) -> None:
        self._graph = pg_graphs.Graph(name, encoder)
        self._own = self._graph.own
        self._read: tuple[object, dict[int, str]] = None, {}

    def lock(self, patience: float | None) -> AbstractContextManager[Any]:
        return site_lock(f"index {self._own['name']}", patience)

    def stamps(self) -> Mapping[int, str]:
        """They are fetched again only when one has been written or removed."""
        [state], read = self._run(STATE), self._read
        if state != read[0]:
            stamps = dict(self._run(f"SELECT number, stamp FROM search_group WHERE {OWN}"))
            read = self._read = state, stamps
        return read[1]

    def known(self, group: int) -> dict[int, np.ndarray]:
        sql = f"SELECT digest, halfvec_send(vector) FROM {VECTORS} AND number = %(group)s"
        rows = self._run(sql, group=group)
        return {digest: HalfVector.from_binary(vector).to_numpy() for digest, vector in rows}

    @transaction.atomic
    def write(self, group: int, stamp: str, rows: np.ndarray) -> None:
        """Rows that are the same stay, since each new one has to be linked into the graph."""
        [(group_id,)] = self._run(STAMPING, group=group, stamp=stamp)
        wanted = dict.fromkeys((int(i), int(d), HalfVector(v).to_binary()) for i, d, v in rows)
        held = [(row[:3], row[3]) for row in self._run(HELD, id=group_id)]
        if gone := [place for row, place in held if row not in wanted]:
            self._run("DELETE FROM search_vector WHERE ctid = ANY(%(gone)s::tid[])", gone=gone)
        kept = {row for row, _ in held}
        _copy((group_id, *row, self._own["store"]) for row in wanted if row not in kept)

    def remove(self, groups: Collection[int]) -> None:
        """Whichever encoder made them."""
        sql = "DELETE FROM search_group WHERE name = %(name)s AND number = ANY(%(groups)s)"
        self._run(sql, groups=list(groups))

    def tune(self) -> None:
        """In a transaction, or while any graph is being built, it is left for the next time."""
        if connection.in_atomic_block or self._graph.is_ready():
            return
        if self._graph.is_unfinished() or self._are_many(None):
            with suppress(TimeoutError), pg_graphs.turn(patience=0):
                self._build_graph()

    def nearest(
        self, query: np.ndarray, count: int, groups: Collection[int] | None, also: Collection[int]
    ) -> dict[int, float]:
        text, within = HalfVector(query).to_text(), _array(groups)
        asked = {"query": text, "count": count, "also": _array(also)}
        if self._graph.is_ready() and self._are_many(within):
            near = self._graph.near(text, len(query), ROWS_AN_ITEM * count, within)
            return dict(self._run(NEAREST.format(AMONG), items=_array([*near, *also]), **asked))
        return dict(self._run(NEAREST.format(WITHIN), groups=within, **asked))

    def forget_other_encoders(self) -> None:
        """Not done unasked: while hosts change over one by one, some still need the old."""
        others = "FROM search_group WHERE name = %(name)s AND encoder <> %(encoder)s"
        if self._run(f"SELECT 1 {others} LIMIT 1") or self._graph.of_other_encoders():
            with pg_graphs.turn():
                self._graph.drop_other_encoders()
                self._run(f"DELETE {others}")

    def drop(self) -> None:
        """Its rows go in the same turn, so that no graph is begun for them in between."""
        with pg_graphs.turn():
            self._graph.drop()
            self._graph.drop_other_encoders()
            self._run("DELETE FROM search_group WHERE name = %(name)s")

    def _build_graph(self) -> None:
        """Another process may have built it, or removed the vectors, before this one's turn."""
        if self._graph.is_ready():
            return
        self._graph.drop()
        beyond = f"SELECT vector_dims(vector) FROM {VECTORS} OFFSET %(few)s LIMIT 1"
        for (size,) in self._run(beyond, few=pg_graphs.EXACT_ROWS):
            self._graph.build(size)

    def _are_many(self, groups: str | None) -> bool:
        sql = f"SELECT 1 FROM {WITHIN} OFFSET %(few)s LIMIT 1"
        return bool(self._run(sql, groups=groups, few=pg_graphs.EXACT_ROWS))

    def _run(self, sql: str, **values: Any) -> Sequence[Any]:
        return rows_of(sql, self._own | values)


def stored_names() -> set[str]:
    return {name for (name,) in rows_of("SELECT DISTINCT name FROM search_group")}


def _array(numbers: Collection[int] | None) -> str | None:
    """psycopg takes milliseconds to adapt a list of thousands."""
    return None if numbers is None else f"{{{','.join(map(str, numbers))}}}"


def _copy(rows: Iterable[Sequence[Any]]) -> None:
    sql = "COPY search_vector (group_id, item, digest, vector, store) FROM STDIN (FORMAT BINARY)"
    with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(sql) as copy:
        copy.set_types(["int8", "int8", "int8", "bytea", "text"])
        for row in rows:
            copy.write_row(row)
