"""Vectors in Postgres, in a process of their own, since this one may be on SQLite."""

import pytest

BEGINNING = """
import numpy as np
from apps.search import pg_graphs, pg_tables
from apps.search.pg_tables import rows_of
from apps.search.pg_vectors import PostgresVectors

vectors = np.random.default_rng(0).normal(size=(30, 100, 16)).astype(np.float32)
vectors /= np.linalg.norm(vectors, axis=2, keepdims=True)
LAYOUT = [("id", np.int64), ("digest", np.int64), ("vector", np.float16, (16,))]

def filled(name, groups=30):
    store = PostgresVectors(name, "encoder")
    for group, own in enumerate(vectors[:groups]):
        store.write(group, "a", rows(group, own))
    return store

def rows(group, own):
    return np.array([(100 * group + n, n, vector) for n, vector in enumerate(own)], LAYOUT)

def graphs():
    return len(rows_of("SELECT 1 FROM pg_indexes WHERE starts_with(indexname, 'search_graph')"))
"""


@pytest.fixture(scope="module")
def printed(install):
    with install("postgres") as site:
        yield lambda code: site.output("shell", "-v", 0, "-c", f"exec({BEGINNING + code!r}, {{}})")


def test_a_large_store_gets_a_graph_that_finds_the_same_and_goes_with_it(printed):
    code = """
store, other = filled("large"), filled("other", 2)
filters = None, range(10, 30), [3], []
found = lambda: [store.nearest(vectors[12, 5], 12, groups, [1999]) for groups in filters]
exact = found()
pg_graphs.EXACT_ROWS = 500
store.tune(), other.tune()
print(graphs(), found() == exact, max(exact[0], key=exact[0].get), len(exact[1]), exact[3])
store.drop()
print(graphs(), len(other.stamps()))
"""
    assert printed(code) == "1 True 1205 13 {}\n0 2\n"


def test_a_write_replaces_only_the_rows_that_differ(printed):
    code = """
store = filled("edited", 1)
places = lambda: set(rows_of("SELECT ctid FROM search_vector WHERE store = 'edited encoder'"))
before, _ = places(), store.stamps()
vectors[0, 7] = vectors[1, 0]
store.write(0, "b", rows(0, vectors[0, :90]))
print(len(places()), len(places() - before), store.stamps())
print(*store.nearest(vectors[1, 0], 1, None, []))
"""
    assert printed(code) == "90 1 {0: 'b'}\n7\n"


def test_tables_from_before_graphs_keep_their_vectors(printed):
    code = """
store = filled("old", 3)
rows_of("ALTER TABLE search_vector DROP COLUMN store; ALTER TABLE search_group DROP edition")
pg_tables._ready.clear()
pg_graphs.EXACT_ROWS = 100
store.tune()
print(graphs(), *store.nearest(vectors[2, 1], 1, None, []))
store.drop()
"""
    assert printed(code) == "1 201\n"
