"""An HNSW graph over the vectors of each large index, as a partial index of their one table.

Graphs are built and dropped CONCURRENTLY, so that the table is read and written meanwhile. Postgres
does that only outside a transaction, and leaves an invalid index behind if it is interrupted.
"""

import hashlib
from contextlib import AbstractContextManager
from typing import Any

from django.db import transaction

from apps.jobs.locks import site_lock
from apps.search.pg_tables import rows_of

# Up to this many vectors, comparing a question with all of them takes no longer than the graph.
EXACT_ROWS = 10_000
# How many candidates a search of the graph keeps at a time.
BREADTH = 400

SETTINGS = """
SELECT set_config('hnsw.ef_search', %(breadth)s, true),
       set_config('hnsw.iterative_scan', 'relaxed_order', true)
"""
# IS TRUE keeps the groups a filter on the graph's rows: as a join they would leave it unused.
NEAR = """
SELECT item FROM search_vector WHERE store = %(store)s AND (%(groups)s::bigint[] IS NULL OR (
    group_id IN (
        SELECT id FROM search_group
        WHERE name = %(name)s AND encoder = %(encoder)s AND number = ANY(%(groups)s::bigint[])
    )
) IS TRUE)
ORDER BY vector::halfvec({size}) <#> %(query)s::halfvec({size}) LIMIT %(count)s
"""
# Parallel workers would need more shared memory than a container has.
FOR_BUILDING = "SET maintenance_work_mem = '1GB'; SET max_parallel_maintenance_workers = 0"
AS_BEFORE = "RESET maintenance_work_mem; RESET max_parallel_maintenance_workers"
BUILD = """
CREATE INDEX CONCURRENTLY {graph} ON search_vector
USING hnsw ((vector::halfvec({size})) halfvec_ip_ops) WHERE store = %(store)s
"""
IS_VALID = "SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass(%(index)s)"
FAMILY = "SELECT indexname FROM pg_indexes WHERE starts_with(indexname, %(family)s)"
# Before 0.8 a search cannot go on until enough rows have passed its filter.
CAN_FILTER = """
SELECT 1 FROM pg_extension
WHERE extname = 'vector' AND string_to_array(extversion, '.')::int[] >= '{0,8}'
"""


def turn(patience: float | None = None) -> AbstractContextManager[Any]:
    """For building or dropping any graph.

    A table allows one such statement at a time. A second would wait with a snapshot that the first
    waits for, which is a deadlock.
    """
    return site_lock("vector graphs", patience)


class Graph:
    def __init__(self, name: str, encoder: str) -> None:
        self.own = {"name": name, "encoder": encoder, "store": f"{name} {encoder}"}
        self._family = f"search_graph_{_digest(name)}_"
        self._index = self._family + _digest(encoder)

    def is_ready(self) -> bool:
        return rows_of(IS_VALID, {"index": self._index}) == [(True,)]

    def is_unfinished(self) -> bool:
        """It is being built, or its build was interrupted. Postgres searches neither."""
        return rows_of(IS_VALID, {"index": self._index}) == [(False,)]

    def build(self, size: int) -> None:
        if not rows_of(CAN_FILTER):
            return
        rows_of(FOR_BUILDING)
        try:
            rows_of(BUILD.format(graph=self._index, size=size), self.own)
        finally:
            rows_of(AS_BEFORE)
        rows_of("ANALYZE search_vector, search_group")

    @transaction.atomic
    def near(self, query: str, size: int, count: int, groups: str | None) -> list[int]:
        """The items of about the nearest rows."""
        rows_of(SETTINGS, {"breadth": str(BREADTH)})
        values = {"query": query, "count": count, "groups": groups}
        return [item for (item,) in rows_of(NEAR.format(size=size), self.own | values)]

    def drop(self) -> None:
        _drop(self._index)

    def of_other_encoders(self) -> set[str]:
        return {index for (index,) in rows_of(FAMILY, {"family": self._family})} - {self._index}

    def drop_other_encoders(self) -> None:
        for index in self.of_other_encoders():
            _drop(index)


def _drop(index: str) -> None:
    if rows_of(IS_VALID, {"index": index}):
        rows_of(f"DROP INDEX CONCURRENTLY {index}")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
