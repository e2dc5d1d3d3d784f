import re

import pytest
from django.utils import timezone

from apps.bank.actions.record import changing
from apps.bank.actions.return_to_review import return_to_review
from apps.bank.models import Doubt, Topic
from tests.responses import is_refused

BANK = "/d/library/bank/"
MARKUP = "<img src=x onerror=alert(1)>"
GETS = [
    "bank/",
    "bank/new/",
    "bank/{entry}/",
    "bank/entries.csv",
    "inbox/",
    "inbox/{topic}/candidates/",
]
POSTS = """
    bank/move/ bank/move-matching/ bank/generate/ bank/import/ bank/new/ bank/{entry}/
    bank/{entry}/row/ bank/{entry}/undo/ inbox/{topic}/
"""


def shown(client, **filters):
    return [int(pk) for pk in re.findall(r'data-id="(\d+)"', client.get(BANK, filters).text)]


def test_only_editors_get_in(domain, add_entry, reader, outsider, anonymous):
    ids = {"entry": add_entry().pk, "topic": Topic.objects.create(domain=domain, question="？").pk}
    for method, paths in (("get", GETS), ("post", POSTS.split())):
        for path in (path.format(**ids) for path in paths):
            assert is_refused(method, f"/d/library/{path}", reader, outsider, anonymous), path
            assert getattr(outsider, method)(f"/d/staff/{path}").status_code == 404
            if re.search(r"\d", path):
                assert getattr(outsider, method)(f"/d/harbour/{path}").status_code == 404, path


def test_a_members_only_faq_does_not_exist_for_others(reader, outsider, anonymous):
    for path in ("/d/staff/faq/", "/d/staff/faq/suggest/"):
        assert [c.get(path).status_code for c in (reader, outsider, anonymous)] == [200, 404, 404]


def test_the_faq_and_suggestions_hold_only_what_is_published(add_entry, anonymous):
    add_entry(similar=["啥时候能进馆"])
    add_entry("图书馆几点关门？", status="draft")
    add_entry("食堂在哪里？")
    page = anonymous.get("/d/library/faq/", {"q": "圖書館"}).text
    assert ("开门" in page, "关门" in page, "食堂" in page) == (True, False, False)
    for typed in ("图书馆几", "能进馆", "请问图书馆什么开门"):
        found = anonymous.get("/d/library/faq/suggest/", {"q": typed}).json()
        assert found == {"questions": ["图书馆几点开门？"]}
    for typed in ("图", "%%", "\0\0", "什么 " * 5000):
        assert anonymous.get("/d/library/faq/suggest/", {"q": typed}).json() == {"questions": []}


def test_text_stays_text(add_draft, change, editor):
    entry = add_draft(MARKUP, f"{MARKUP}。", "onerror", document=MARKUP)
    change(entry, status="published", answer=f"{MARKUP}！", similar=[f"{MARKUP}吗"])
    for url in (f"{BANK}?status=all", f"{BANK}{entry.pk}/", "/d/library/faq/"):
        assert "<img src=x" not in editor.get(url).text


def test_filters_search_and_order(add_draft, add_entry, editor):
    weak = add_draft("C30的强度是多少？", confidence=0.6, document="甲.md").pk
    strong = add_draft("C40的强度是多少？", confidence=0.9, document="乙.md").pk
    manual, published = add_entry("食堂在哪里？", status="draft").pk, add_entry().pk
    assert shown(editor) == [strong, weak, manual]
    assert shown(editor, skip=2) == shown(editor, origin="manual") == [manual]
    assert shown(editor, q="c30 强度") == shown(editor, document="甲.md") == [weak]
    assert shown(editor, least="0.8") == [strong]
    assert (
        shown(editor, status="published")
        == shown(editor, status="all", order="changed")[:1]
        == [published]
    )
    assert shown(editor, least="x", skip="-1") == []


def test_the_screen_costs_the_same_queries_for_many_entries(
    add_draft, editor, django_assert_max_num_queries
):
    for n in range(30):
        add_draft(f"{n}号楼在哪里？")
    with django_assert_max_num_queries(15):
        assert len(shown(editor)) == 30


def test_publishing_all_spares_what_is_new_or_in_doubt(domain, add_draft, editor):
    seen = add_draft("1号楼在哪里？")
    add_draft("食堂在哪里？")
    with changing(domain):
        return_to_review(add_draft("3号楼在哪里？"), Doubt.DELETED)
    as_of = timezone.now().isoformat()
    add_draft("2号楼在哪里？")
    editor.post(f"{BANK}move-matching/?q=号楼", {"status": "published", "as_of": as_of})
    assert list(domain.entries.published()) == [seen]
    assert editor.post(f"{BANK}move-matching/", {"status": "published"}).status_code == 400


def test_adding_by_hand(domain, editor):
    data = {
        "question": "？",
        "answer": "九点。",
        "similar": "何时开\r\n\r\n几时开",
        "status": "published",
    }
    assert "no words in it" in editor.post(f"{BANK}new/", data).text
    editor.post(f"{BANK}new/", data | {"question": "几点开门？"})
    assert domain.entries.published().get().similar_questions == ["何时开", "几时开"]


@pytest.mark.parametrize("path", ["", "row/"])
def test_a_conflict_shows_both_versions_and_loses_neither(path, domain, add_entry, change, editor):
    entry = change(add_entry(), answer="对方的答案。")
    data = {"question": entry.question, "answer": "我的答案。", "revision": 1}
    page = editor.post(f"{BANK}{entry.pk}/{path}", data).text
    assert all(text in page for text in ("in the meantime", "对方的答案", "我的答案"))
    assert domain.entries.get().answer == "对方的答案。"
