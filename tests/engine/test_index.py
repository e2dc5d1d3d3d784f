import pytest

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
