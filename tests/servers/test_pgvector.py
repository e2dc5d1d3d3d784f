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


# A build cannot end before an older transaction does, so a backup's holds it open.
BUILDING = """
import time
from concurrent.futures import ThreadPoolExecutor
from django.db import connection, connections, transaction
from apps.jobs.locks import site_lock

pg_graphs.EXACT_ROWS = 150
threads = ThreadPoolExecutor(4)
BUILDER = "SELECT pid FROM pg_stat_progress_create_index WHERE phase = 'waiting for old snapshots'"
rows_of("SET lock_timeout = '20s'")

def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found

def held_open(build):
    backup = connections.create_connection("default")
    backup.cursor().execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
    building = threads.submit(build)
    [(pid,)] = until(lambda: rows_of(BUILDER))
    return backup, building, pid

def validity():
    sql = "SELECT indisvalid FROM pg_index WHERE indexrelid::regclass::text LIKE 'search_graph%'"
    return [valid for (valid,) in rows_of(sql)]

def best(store, group):
    return [*store.nearest(vectors[group, 1], 1, None, [])]
"""


def test_vectors_are_written_and_found_while_a_graph_is_built(printed):
    code = """
store, other = filled("built", 2), filled("beside", 1)
backup, building, _ = held_open(store.tune)
for each in store, other:
    each.write(5, "a", rows(5, vectors[5]))
    each.remove([0])
print(validity(), best(store, 5), best(other, 5))
backup.close(), building.result(60)
print(validity(), best(store, 5))
store.drop(), other.drop()
"""
    assert printed(BUILDING + code) == "[False] [501] [501]\n[True] [501]\n"


def test_an_index_takes_its_next_writer_while_its_graph_is_built(printed):
    code = """
from unittest.mock import Mock
from wenqu.packs import Pack
from wenqu.search.hybrid import HybridIndex

store = filled("shared", 2)
index = HybridIndex(Mock(stamps=dict), store, Pack("en"))
sync = lambda **how: index.sync(lambda: {0: "a", 1: "a"}, lambda group: [], **how)
sync(patience=float("inf"))
print(validity())
backup, building, _ = held_open(sync)
sync(patience=20), sync()
print(building.done())
backup.close(), building.result(60)
print(validity())
store.drop()
"""
    assert printed(BUILDING + code) == "[]\nFalse\n[True]\n"


def test_a_second_build_is_put_off_and_a_drop_waits_without_a_deadlock(printed):
    code = """
first, second, gone = (filled(name, 2) for name in ("first", "second", "gone"))
gone.tune()
backup, building, _ = held_open(first.tune)
second.tune()
dropping = threads.submit(gone.drop)
asking = "SELECT 1 FROM pg_stat_activity WHERE query ~ 'advisory_lock.*graphs' AND pid <> %(me)s"
until(lambda: rows_of(asking, {"me": connection.connection.info.backend_pid}))
second.write(5, "a", rows(5, vectors[5]))
print(sorted(validity()), dropping.done())
backup.close(), building.result(60), dropping.result(60)
print(validity(), gone.stamps())
second.tune()
print(validity())
first.drop(), second.drop()
"""
    assert printed(BUILDING + code) == "[False, True] False\n[True] {}\n[True, True]\n"


def test_a_build_does_not_wait_for_those_who_wait_for_its_process(printed):
    code = """
def enter():
    with site_lock("held"):
        return "entered"

store = filled("locked", 2)
with site_lock("held"):
    waiting = threads.submit(enter)
    until(lambda: rows_of("SELECT 1 FROM pg_stat_activity WHERE query ~ 'wenqu [h]eld'"))
    store.tune()
print(validity(), waiting.result(60))
store.drop()
"""
    assert printed(BUILDING + code) == "[True] entered\n"


@pytest.mark.parametrize("how", ["cancel", "terminate"])
def test_what_an_interrupted_build_leaves_is_replaced_or_dropped(printed, how):
    code = f"""
store = filled("interrupted", 2)
for removed in [], [0]:
    store._graph.drop()
    threads = ThreadPoolExecutor(1)
    backup, building, pid = held_open(store.tune)
    rows_of("SELECT pg_{how}_backend(%(pid)s)", dict(pid=pid))
    print(type(building.exception(60)).__name__, validity(), best(store, 1))
    backup.close(), store.remove(removed)
    until(lambda: store.tune() or validity() != [False])
    print(validity())
store.drop()
"""
    failed = "OperationalError [False] [101]\n"
    assert printed(BUILDING + code) == f"{failed}[True]\n{failed}[]\n"


def test_no_graph_is_built_in_a_transaction_and_a_build_leaves_no_settings(printed):
    code = """
SETTINGS = "SELECT name, setting FROM pg_settings WHERE name ~ 'maintenance'"
store, before = filled("atomic", 2), rows_of(SETTINGS)
with transaction.atomic():
    store.tune()
print(validity())
store.tune()
print(validity(), rows_of(SETTINGS) == before)
store.drop()
"""
    assert printed(BUILDING + code) == "[]\n[True] True\n"


def test_an_earlier_encoder_goes_with_its_graph(printed):
    code = """
old, new = filled("changed", 2), PostgresVectors("changed", "newer")
for group in 0, 1:
    new.write(group, "a", rows(group, vectors[group]))
old.tune(), new.tune()
print(validity())
new.forget_other_encoders()
print(validity(), old.stamps(), new._graph.is_ready())
new.drop()
"""
    assert printed(BUILDING + code) == "[True, True]\n[True] {} True\n"
