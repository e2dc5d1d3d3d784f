import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.knowledge.serving import open_knowledge
from wenqu.knowledge.facts import Fact

SYNONYM = {"start": "市圖，总馆", "relation": "Synonym", "end": "市图书馆"}


def url(name, domain, *args):
    return reverse(name, args=[domain.slug, *args])


def test_a_synonym_holds_both_ways_and_only_in_its_domain(editor, domain, other_domain):
    editor.post(url("facts", domain), SYNONYM)
    editor.post(url("facts", domain), {**SYNONYM, "start": "市图书馆", "end": "市图"})
    known = open_knowledge(domain)
    assert domain.facts.count() == 2
    assert known.about({"市图"}) == [Fact("市图", "Synonym", "市图书馆")]
    assert {fact.end for fact in known.about({"市图书馆"})} == {"市图", "总馆"}
    assert not open_knowledge(other_domain).about({"市图"})


def test_a_kind_holds_one_way(editor, domain):
    editor.post(url("facts", domain), {"start": "绘本", "relation": "IsA", "end": "少儿读物"})
    assert [f.start for f in open_knowledge(domain).about({"绘本", "少儿读物"})] == ["绘本"]


def test_a_shared_fact_is_ignored_and_used_again(editor, domain, other_domain):
    fact = Fact("货轮", "IsA", "船舶")
    assert "Ignore here" in editor.get(url("facts", domain), {"q": "貨輪"}).text
    page = editor.post(url("fact-ignore", domain), vars(fact), follow=True)
    assert "Use again" in page.text
    assert fact not in open_knowledge(domain).about({"货轮"})
    assert fact in open_knowledge(other_domain).about({"货轮"})
    editor.post(url("fact-delete", domain, domain.facts.get().pk))
    assert fact in open_knowledge(domain).about({"货轮"})


@pytest.mark.parametrize(
    "change",
    [
        {"start": "，"},
        {"start": "市圖書館"},
        {"end": "？"},
        {"start": "长" * 61},
        {"relation": "?"},
    ],
)
def test_a_bad_fact_is_refused(editor, domain, change):
    assert "error" in editor.post(url("facts", domain), SYNONYM | change).text
    assert editor.post(url("fact-ignore", domain), SYNONYM | change).status_code == 400
    assert not domain.facts.exists()


def test_only_its_editors_may(domain, private_domain, other_domain, reader, outsider, anonymous):
    fact = domain.facts.create(start="市图", relation="Synonym", end="市图书馆")
    for page in (
        url("facts", domain),
        url("fact-ignore", domain),
        url("fact-delete", domain, fact.pk),
    ):
        codes = [c.post(page, SYNONYM).status_code for c in (reader, outsider, anonymous)]
        assert codes == [403, 403, 302]
    assert outsider.post(url("fact-delete", other_domain, fact.pk)).status_code == 404
    assert outsider.get(url("facts", private_domain)).status_code == 404
    assert list(domain.facts.all()) == [fact]


def test_words_stay_text_and_queries_stay_constant(editor, domain):
    counts = []
    for words in ("<i>一", "二,三,四"):
        editor.post(url("facts", domain), SYNONYM | {"start": words})
        with CaptureQueriesContext(connection) as queries:
            page = editor.get(url("facts", domain)).text
        counts.append(len(queries))
    assert "&lt;i&gt;一" in page
    assert counts[0] == counts[1]
