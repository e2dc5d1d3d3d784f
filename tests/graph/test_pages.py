import pytest
from django.urls import reverse

from apps.graph.actions.triples import save_triples
from apps.graph.urls import pages
from apps.graph.views.links import entity_url
from tests.graph.facts import FACTS, rows
from wenqu.graph.triple import Triple

FOR_READERS = ("graph", "entity")
ARGUMENTS = {"pk": 1, "suffix": "csv"}


def url(page, slug="library"):
    values = {name: ARGUMENTS[name] for name in page.pattern.converters}
    return reverse(page.name, kwargs={"slug": slug, **values})


def test_only_editors_get_past_browsing(graph, reader, outsider, anonymous):
    for page in (page for page in pages if page.name not in FOR_READERS):
        for method in ("get", "post"):
            assert getattr(reader, method)(url(page)).status_code == 403
            assert getattr(outsider, method)(url(page)).status_code == 403
            assert "login" in getattr(anonymous, method)(url(page)).url
    assert rows(graph.triples.facts()) == rows(FACTS)


def test_a_members_only_graph_does_not_exist_for_others(private_domain, outsider, anonymous):
    save_triples(private_domain, FACTS)
    for page in pages:
        for client in (outsider, anonymous):
            assert client.get(url(page, "staff"), {"name": "林望海"}).status_code == 404


def test_another_domains_triple_is_out_of_reach(graph, outsider):
    pk = graph.triples.facts(1)[0].id
    fields = {"subject": "甲", "relation": "乙", "object": "丙"}
    assert outsider.get(reverse("triple", args=["harbour", pk])).status_code == 404
    assert outsider.post(reverse("triple-delete", args=["harbour", pk])).status_code == 404
    outsider.post(reverse("triple", args=["harbour", pk]), fields)
    assert rows(graph.triples.facts()) == rows(FACTS)


def test_a_reader_finds_an_entity_by_alias_and_sees_no_tools(graph, anonymous):
    found = anonymous.get("/d/library/graph/", {"q": "橡膠"}).text
    assert "林望海" in found
    assert "许念慈" not in found
    page = anonymous.get(entity_url(graph, "林望海")).text
    assert "南溟大学" in page.split("<svg")[1].split("</svg>")[0]
    assert "Add a triple" not in page


def test_a_name_stays_text(graph, editor):
    name = '<script>alert("a/b?c&d#e")</script>'
    save_triples(graph, [Triple(name, name, name + "2")])
    for path in ("", "entity/", "templates/", "templates/relation/"):
        page = editor.get(f"/d/library/graph/{path}", {"name": name})
        assert "&lt;script&gt;alert" in page.text
        assert "<script>alert" not in page.text
    assert editor.get(entity_url(graph, name)).status_code == 200


def test_a_crowded_entity_takes_no_more_queries(graph, editor, django_assert_max_num_queries):
    save_triples(graph, [Triple(f"居民{n}", "籍贯", "石桥镇") for n in range(120)])
    with django_assert_max_num_queries(22):
        page = editor.get(entity_url(graph, "石桥镇")).text
    assert "The picture shows a part" in page
    assert "1 / 3" in page


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("SELECT ?x WHERE { <南溟大学> <创办人> ?y . ?y <籍贯> ?x }", "<p>石桥镇</p>"),
        ("(COUNT (JOIN <职业> <医生>))", 'class="total">2<'),
        ("SELECT ?x WHERE { <无名> <创办人> ?x }", "Nothing in the graph"),
        ("DELETE WHERE { ?s ?p ?o }", "DELETE is refused"),
    ],
)
def test_the_query_page(graph, editor, query, shown):
    assert shown in editor.post("/d/library/graph/query/", {"query": query}).text


def test_a_template_without_its_slot_is_refused_and_kept_on_the_page(graph, editor):
    page = editor.post("/d/library/graph/templates/relation/?name=籍贯", {"text": "他是哪里人？"})
    assert "A template needs" in page.text
    assert 'value="他是哪里人？"' in page.text
    assert not graph.templates.exists()
