import pytest

from wenqu.answering.library import Document
from wenqu.answering.scope import scope_of

TITLES = [
    "中华人民共和国渡运法",
    "中华人民共和国渡运法实施办法",
    "广东省养犬管理条例",
    "浙江省养犬管理条例",
    "杭州市养犬管理规定",
    "自行车棚设计规范 GB 59901-2020",
    "城市公园管理条例",
]
DOCUMENTS = [Document(number, f"{title}.md", title) for number, title in enumerate(TITLES)]
EVERY = set(range(len(TITLES)))


@pytest.mark.parametrize(
    ("question", "allowed", "named"),
    [
        ("养狗要登记吗", EVERY, set()),
        ("加上海外的收入怎么算", EVERY, set()),
        ("有什么规定", EVERY, set()),
        ("渡运法规定了什么", {0}, {0}),
        ("渡运法实施办法第三条", {1}, {1}),
        ("gb59901的净高", {5}, {5}),
        ("车棚规范里净高多少", {5}, {5}),
        ("车棚规范的净高", EVERY, {5}),
        ("我住在佛山", EVERY - {3, 4}, {2}),
        ("杭州怎么办", EVERY - {2}, {3, 4}),
        ("宁波怎么办", EVERY - {2, 4}, {3}),
        ("廣東養犬管理條例第三條", {2}, {2}),
    ],
)
def test_a_name_or_a_place_narrows_the_search(pack, question, allowed, named):
    scope = scope_of(question, DOCUMENTS, pack)
    assert (scope.allowed, scope.named, scope.absent) == (allowed, named, ())


@pytest.mark.parametrize(
    ("question", "name"), [("《海商法》怎么说", "海商法"), ("按JGJ 77呢", "jgj77")]
)
def test_notes_a_document_that_the_library_lacks(pack, question, name):
    assert scope_of(question, DOCUMENTS, pack).absent == (name,)
