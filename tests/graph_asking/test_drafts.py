"""With the real writer."""

import re

import pytest

from wenqu.graph.asking.form import QueryError
from wenqu.graph.asking.query import read_query
from wenqu.graph.asking.rows import question_for_row, questions_for_rows
from wenqu.graph.asking.running import run
from wenqu.graph.asking.sampling import sample_subgraphs
from wenqu.graph.asking.single import draft_triples, templates_for
from wenqu.graph.asking.subgraphs import draft_query, draft_subgraphs
from wenqu.graph.asking.templates import Known
from wenqu.graph.triple import Triple

ORIGIN = Triple("陈嘉庚", "籍贯", "福建同安")


@pytest.mark.parametrize(
    ("relation", "value", "word"),
    [
        ("创立者", "吴世荣", "谁"),
        ("会址", "上海市", "哪|什么地方"),
        ("成立时间", "1912年", "什么时|哪一?年|何时"),
        ("会员人数", "3200人", "多少"),
        ("会刊名称", "侨声", "什么"),
    ],
)
def test_the_subject_is_kept_and_the_question_word_fits(relation, value, word, pack):
    subject = "𠮷華僑 Club亜<SUB>"
    triple = Triple(subject, relation, value)
    (draft,) = draft_triples([triple], Known(), pack)
    assert subject in draft.question
    assert re.search(word, draft.question)
    assert draft.answer == f"{subject}的{relation}是{value}。"


def test_several_objects_make_one_entry(graph, pack):
    (draft,) = draft_triples([t for t in graph if t.relation == "职业"], Known(), pack)
    assert (draft.short_answer, len(draft.triples)) == ("企业家、教育家", 2)


def test_pinned_then_learned_then_the_models(pack):
    known = Known(pinned={"籍贯": "<SUB>老家在哪？"}, learned={"籍贯": "<SUB>是哪儿的人？"})
    origins = [template.origin for template in templates_for([ORIGIN], known, pack)]
    assert origins[:2] == ["pinned", "learned"]
    assert "model" in origins
    (draft,) = draft_triples([ORIGIN], known, pack)
    assert (draft.question, draft.similar) == ("陈嘉庚老家在哪？", ("陈嘉庚是哪儿的人？",))


def test_a_learned_template_with_the_wrong_question_word_is_passed_over(pack):
    known = Known(learned={"创办": "<SUB>是谁创办的？"})
    (draft,) = draft_triples([Triple("厦门大学", "创办", "1921年")], known, pack)
    assert "谁" not in draft.question


def test_no_question_gives_its_answer_away(pack):
    triples = [
        Triple("厦门大学", "所在地", "厦门"),
        Triple("厦门大学", "序号", "7"),
        Triple("厦门大学", "校歌", "不详"),
        Triple("李明（羽毛球运动员）", "运动项目", "羽毛球"),
        Triple("李明（羽毛球运动员）", "籍贯", "泉州"),
    ]
    sport, origin = draft_triples(triples, Known(), pack)
    assert "羽毛球" not in sport.question
    assert "李明（羽毛球运动员）" in origin.question


def test_sampled_subgraphs_of_every_shape_are_drafted(graph, pack):
    subgraphs = {s.form.key: s for s in sample_subgraphs(graph, 10, pack)}
    drafts = draft_subgraphs(list(subgraphs.values()), pack)
    assert len({draft.shape for draft in drafts}) == 5
    for draft in drafts:
        assert all(name in draft.question for name in subgraphs[draft.key].form.names)
        assert draft.short_answer in draft.answer


def test_an_editors_query_is_paraphrased_and_asked(graph, pack):
    form = read_query("(JOIN (R 籍贯) (JOIN (R 创办人) 厦门大学))", pack)
    draft = draft_query(run(form, graph, pack), pack)
    assert re.fullmatch("厦门大学.*创.*(哪|什么).*？", draft.question)
    assert ["某人" in sentence for sentence in draft.paraphrases] == [True, True]
    assert draft.answer == "福建同安。厦门大学的创办人是陈嘉庚；陈嘉庚的籍贯是福建同安。"


def test_a_query_with_no_answer_makes_no_draft(pack):
    with pytest.raises(QueryError, match="Nothing in the graph"):
        draft_query(run(read_query("(JOIN 籍贯 泉州)", pack), [], pack), pack)


def test_rows_of_each_sort_keep_their_order():
    rows = [
        {"logical_form": "select ?x where { <林文庆_（医生）> <毕业院校> ?x. }"},
        {"subject": "陈嘉庚", "relation": "籍贯", "object": "福建同安"},
        {"triples": [["集美大学", "校长", "某甲"], ["某甲", "籍贯", "泉州"]], "answers": ["泉州"]},
        {"logical_form": "(JOIN (R 人口) m.01)", "entities": {"m.01": "文莱"}},
        {"logical_form": "select ?x where { <李光前> ?x <陈爱礼> . }"},
    ]
    names = ["林文庆", "陈嘉庚", "集美大学", "文莱", "李光前"]
    for question, name in zip(questions_for_rows(rows, "zh"), names, strict=True):
        assert name in question
        assert not re.search("某甲|泉州|医生|_", question)


@pytest.mark.parametrize(
    "row",
    [{}, {"subject": "甲"}, {"logical_form": "hello"}, {"triples": [["甲"]]}, {"triples": 3}],
)
def test_a_bad_row_is_refused(row):
    with pytest.raises(ValueError, match=r"needs|Expected|must be"):
        question_for_row(row, "zh")


def test_a_search_says_that_it_covers_only_the_graph(graph, pack):
    search, fact = (
        draft_query(run(read_query(query, pack), graph, pack), pack)
        for query in ("(JOIN 所在地 新加坡)", "(JOIN (R 所在地) 集美大学)")
    )
    assert "收录" in search.question
    assert "收录" in search.answer
    assert search.question.endswith(search.similar[0])
    assert "收录" not in fact.question + fact.answer
