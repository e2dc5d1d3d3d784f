import numpy as np
import pytest

from wenqu.search.folder_vectors import FolderVectors
from wenqu.search.index import Item
from wenqu.search.local import LocalIndex

FERRY, DOG = Item(1, "渡船不得在夜间载客航行。"), Item(2, "养犬人应当办理养犬登记。")


def fill(index, groups, progress=None):
    stamps = {group: repr(items) for group, items in groups.items()}
    index.sync(lambda: stamps, groups.__getitem__, progress)


def found(index, query, groups=None):
    return [hit.id for hit in index.search(query, 5, groups)]


@pytest.fixture
def index(tmp_path, pack):
    index = LocalIndex(tmp_path, pack)
    fill(index, {1: [FERRY], 2: [DOG]})
    return index


def test_finds_by_meaning_without_a_shared_word(index):
    assert found(index, "小狗上户口") == [2, 1]


def test_keeps_to_the_groups_asked_for(index):
    assert found(index, "养犬登记", [1]) == [1]


def test_a_reader_sees_what_another_writer_removed(index, tmp_path, pack):
    assert found(index, "养犬登记") == [2, 1]
    fill(LocalIndex(tmp_path, pack), {1: [FERRY]})
    assert found(index, "养犬登记") == [1]


def test_questions_lead_to_their_passage_and_only_they_are_encoded(index):
    heard = []
    widened = Item(1, FERRY.text, questions=("小狗怎么上户口？",))
    fill(index, {1: [widened], 2: [DOG]}, lambda *progress: heard.append(progress))
    assert found(index, "小狗怎么上户口")[0] == 1
    assert heard == [(1, 1)]


def test_an_abandoned_write_changes_nothing(index):
    def cancel(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fill(index, {1: [Item(3, "车棚的净高")], 2: [DOG]}, cancel)
    assert found(index, "渡船") == [1, 2]


def test_query_syntax_is_only_text(index):
    assert found(index, '渡船 AND terms:"* (group:2')[0] == 1


def stored(store, group, vectors, first_id):
    layout = [("id", np.int64), ("digest", np.int64), ("vector", np.float16, vectors.shape[1:])]
    rows = np.array([(first_id + n // 2, n, vector) for n, vector in enumerate(vectors)], layout)
    store.write(group, "", rows)


def test_vectors_in_bytes_find_what_exact_ones_do(tmp_path, monkeypatch):
    vectors = np.random.default_rng(0).normal(size=(5, 200, 384))
    vectors /= np.linalg.norm(vectors, axis=2, keepdims=True)
    exact, small = (FolderVectors(tmp_path, "encoder") for _ in range(2))
    for number, own in enumerate(vectors):
        stored(exact, 40 * number, own, 100 * number)
    query = vectors[4, 7].astype(np.float32)
    filters = None, [0, 160], [40], []
    wanted = [exact.nearest(query, 1, groups, range(0, 500, 9)) for groups in filters]
    monkeypatch.setattr("wenqu.search.blocks.EXACT_ROWS", 400)
    near = [small.nearest(query, 1, groups, range(0, 500, 9)) for groups in filters]
    assert near == [pytest.approx(cosines, abs=0.003) for cosines in wanted]
    assert near[0] != wanted[0]
    assert (max(near[0], key=near[0].get), near[3]) == (403, {})


def test_a_change_reloads_only_the_groups_beside_it(tmp_path, monkeypatch):
    store, vectors = FolderVectors(tmp_path, "encoder"), np.eye(4, dtype=np.float32)
    for number in range(3):
        stored(store, 1000 * number, vectors[[number]], number)
    assert store.nearest(vectors[1], 1, None, ()) == {1: 1}
    stored(store, 1000, vectors[[3]], 9)
    loaded, load = [], np.load
    monkeypatch.setattr(np, "load", lambda path: loaded.append(path) or load(path))
    assert store.nearest(vectors[3], 5, None, ()) == {0: 0, 9: 1, 2: 0}
    assert len(loaded) == 1
