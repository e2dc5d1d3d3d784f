"""The Elasticsearch half by itself, against the same work in tantivy."""

import uuid

import pytest

from wenqu.search.elastic import Cluster, ElasticTerms
from wenqu.search.index import SearchUnavailable
from wenqu.search.term_index import FolderTerms

GROUPS = {
    1: [(1, "渡船 夜间 航行"), (2, "渡船 渡船 船员 证书 有效期 五年")],
    2: [(3, "夜间 养犬 登记")],
}
STAMPS = {1: "a", 2: "b"}


@pytest.fixture
def cluster(search):
    return Cluster([search.env["ELASTICSEARCH_URL"]])


@pytest.fixture
def name():
    return f"terms-{uuid.uuid4().hex}"


@pytest.fixture
def store(cluster, name):
    store = filled(ElasticTerms(cluster, name))
    yield store
    store.drop()


def filled(store):
    store.write({}, {})
    store.write(GROUPS, STAMPS)
    return store


def shares(scores):
    return {id_: score / max(scores.values()) for id_, score in scores.items()}


@pytest.mark.parametrize("groups", [None, [2], []])
@pytest.mark.parametrize("terms", [["渡船", "夜间", "证书"], ['"*', "OR", "登记"], []])
def test_both_engines_rank_alike(store, tmp_path, terms, groups):
    local = filled(FolderTerms(tmp_path / "terms")).search(terms, 10, groups)
    assert shares(store.search(terms, 10, groups)) == pytest.approx(shares(local), abs=1e-5)


def test_a_group_is_replaced_by_the_time_that_writing_returns(store):
    store.write({1: [(4, "渡船")], 2: []}, {1: "c"})
    assert list(store.search(["渡船", "夜间"], 10, None)) == [4]
    assert store.stamps() == {1: "c"}


def test_the_servers_limits_are_kept_to(store):
    assert store.search(["渡船", *map(str, range(3000))], 20_000, None).keys() == {1, 2}


def test_a_refused_item_fails_the_write_and_is_not_recorded(store, cluster, name):
    with cluster.client() as client:
        client.indices.put_settings(index=name, settings={"index.blocks.write": True})
    with pytest.raises(SearchUnavailable, match=r"1 document\(s\) failed"):
        store.write({3: [(5, "浮桥")]}, {**STAMPS, 3: "c"})
    assert store.stamps() == STAMPS


def test_a_deleted_index_is_never_taken_for_an_empty_or_a_full_one(store, cluster, name):
    store.drop()
    with pytest.raises(SearchUnavailable):
        store.search(["渡船"], 10, None)
    with pytest.raises(SearchUnavailable):
        store.write(GROUPS, STAMPS)
    assert cluster.names(name) == set()
    store.write({}, STAMPS)
    assert not any(store.stamps().values())


def test_a_rebuild_takes_over_at_its_end_and_leaves_one_index(store, cluster, name):
    with pytest.raises(KeyboardInterrupt), store.anew():
        raise KeyboardInterrupt
    with store.anew() as fresh:
        fresh.write({1: [(9, "渡船")]}, {1: "z"})
        assert store.search(["渡船"], 10, None).keys() == {1, 2}
    assert (list(store.search(["渡船"], 10, None)), store.stamps()) == ([9], {1: "z"})
    with cluster.client() as client:
        [index] = client.indices.get_alias(index=f"{name}*").values()
    assert list(index["aliases"]) == [name]
