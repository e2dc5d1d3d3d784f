import pytest
from django.urls import reverse

from apps.graph.actions.export import triple_sheet
from apps.graph.actions.triples import save_triples
from apps.graph.serving import SAMPLED_ROWS, DomainGraph
from tests.graph.facts import FACTS, rows
from wenqu.graph.answering.answer import link
from wenqu.graph.answering.typed import Typed
from wenqu.graph.names import triple_names
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

ZH = Pack("zh")


def url(name, *args):
    return reverse(name, args=["library", *args])


def named(domain, question):
    found = link(Typed(question, ZH), DomainGraph(domain)).values()
    return [entity.label for entities in found for entity in entities]


def fields(subject, relation, value):
    return {"subject": subject, "relation": relation, "object": value}


def test_several_lines_add_several_triples(graph, editor):
    editor.post(url("triple-add"), fields("白沙镇", "特产", "白茶\r\n龙眼"))
    added = graph.triples.filter(subject="白沙镇").order_by("pk")
    assert [(row.object, row.author_name) for row in added] == [
        ("白茶", "editor"),
        ("龙眼", "editor"),
    ]


def test_the_second_of_two_edits_is_told_and_keeps_its_text(graph, editor):
    page = url("triple", graph.triples.get(relation="人口").pk)
    assert editor.post(page, fields("石桥镇", "人口", "5万")).status_code == 302
    late = editor.post(page, fields("石桥镇", "人口", "6万"))
    assert "Someone else" in late.text
    assert "6万" in late.text
    assert graph.triples.get(relation="人口").object == "5万"


def test_the_index_of_names_is_as_if_made_afresh(graph, editor):
    editor.post(url("triple-delete", graph.triples.get(relation="别名").pk))
    editor.post(
        url("triple", graph.triples.get(relation="特产").pk), fields("白沙镇", "特产", "茶")
    )
    fresh = {(n.key, n.spelling, n.node) for n in triple_names(graph.triples.facts(), ZH)}
    assert set(graph.graph_names.values_list("key", "spelling", "node")) == fresh
    assert named(graph, "橡胶伯和荔枝") == []


def test_an_alias_is_found_and_exported_until_it_is_removed(graph, editor):
    editor.post(url("alias-add"), {"name": "南溟大学", "alias": "溟大"})
    assert named(graph, "溟大的校训") == ["南溟大学"]
    assert ("南溟大学", "别名", "溟大") in list(triple_sheet(graph).rows)
    editor.post(url("alias-delete", graph.aliases.get().pk))
    assert named(graph, "溟大的校训") == []


def test_a_merge_moves_both_ends_and_keeps_the_old_name(graph, editor):
    twin = [("林老", "职业", "企业家"), ("林老", "爱好", "书法"), ("望海楼", "捐建者", "林老")]
    save_triples(graph, [Triple(*row) for row in [*twin, ("林老", "即", "林望海")]])
    editor.post(url("entity-merge"), {"name": "林老", "into": "林望海"})
    gained = [("林望海", "爱好", "书法"), ("望海楼", "捐建者", "林望海")]
    assert rows(graph.triples.facts()) == rows(FACTS) + gained
    assert named(graph, "林老的爱好") == ["林望海"]


@pytest.mark.parametrize("into", ["", "？？", "林望海", "长" * 201])
def test_a_merge_into_no_name_changes_nothing(graph, editor, into):
    reply = editor.post(url("entity-merge"), {"name": "林望海", "into": into}, follow=True)
    assert 'role="alert">' in reply.text.split("</main>")[0]
    assert rows(graph.triples.facts()) == rows(FACTS)


def test_a_source_is_deleted_alone(graph, editor):
    editor.post(url("triple-add"), fields("白沙镇", "特产", "白茶"))
    editor.post(url("graph-source-delete"), {"source": "facts.csv"})
    assert rows(graph.triples.facts()) == [("白沙镇", "特产", "白茶")]


def test_a_rare_relation_is_seen_behind_a_common_one(graph):
    crowd = [Triple(f"居民{n}", "住地", "石桥镇") for n in range(SAMPLED_ROWS)]
    save_triples(graph, crowd)
    assert DomainGraph(graph).relations_to(["石桥镇"], 10) == ["住地", "籍贯"]


def test_proposed_triples_wait_for_an_editor_and_never_return(graph, editor, add_file, work):
    add_file(graph, "侨校.md", "# 侨校\n\n南溟大学位于海棠市。\n\n南溟大学创办于1930年。\n")
    editor.post(url("graph-extract"))
    work()
    right, wrong = graph.candidates.order_by("pk")
    assert (right.object, right.source, graph.triples.count()) == ("海棠市", "侨校.md", len(FACTS))
    editor.post(url("graph-decide"), {"chosen": [right.pk], "accept": ""})
    editor.post(url("graph-decide"), {"chosen": [wrong.pk], "reject": ""})
    assert [row.object for row in graph.triples.filter(source="侨校.md")] == ["海棠市"]
    editor.post(url("graph-extract"))
    work()
    assert not graph.candidates.filter(is_decided=False).exists()
