"""An HNSW graph over the vectors of each large index, as a partial index of their one table."""

import hashlib

from django.db import transaction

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
# Not CONCURRENTLY, which would wait for the sessions that are waiting for this writer's lock.
# Parallel workers would need more shared memory than a container has.
BUILD = """
SET LOCAL maintenance_work_mem = '1GB';
SET LOCAL max_parallel_maintenance_workers = 0;
CREATE INDEX {graph} ON search_vector USING hnsw ((vector::halfvec({size})) halfvec_ip_ops)
WHERE store = %(store)s;
ANALYZE search_vector, search_group;
"""
# Before 0.8 a search cannot go on until enough rows have passed its filter.
CAN_FILTER = """
SELECT 1 FROM pg_extension
WHERE extname = 'vector' AND string_to_array(extversion, '.')::int[] >= '{0,8}'
"""


class Graph:
    def __init__(self, name: str, encoder: str) -> None:
        self.own = {"name": name, "encoder": encoder, "store": f"{name} {encoder}"}
        self._family = f"search_graph_{_digest(name)}_"
        self._index = self._family + _digest(encoder)

    def exists(self) -> bool:
        return rows_of("SELECT to_regclass(%(index)s)", {"index": self._index}) != [(None,)]

    @transaction.atomic
    def build(self, size: int) -> None:
        if rows_of(CAN_FILTER):
            rows_of(BUILD.format(graph=self._index, size=size), self.own)

    @transaction.atomic
    def near(self, query: str, size: int, count: int, groups: str | None) -> list[int]:
        """The items of about the nearest rows."""
        rows_of(SETTINGS, {"breadth": str(BREADTH)})
        values = {"query": query, "count": count, "groups": groups}
        return [item for (item,) in rows_of(NEAR.format(size=size), self.own | values)]

    def drop(self, only_other_encoders: bool = False) -> None:
        sql = "SELECT indexname FROM pg_indexes WHERE starts_with(indexname, %(family)s)"
        for (index,) in rows_of(sql, {"family": self._family}):
            if not (only_other_encoders and index == self._index):
                rows_of(f"DROP INDEX IF EXISTS {index}")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
