import pytest
from hypothesis import given
from hypothesis import strategies as st

from wenqu.graph.asking.composing import compose
from wenqu.graph.asking.consensus import agreement
from wenqu.graph.asking.form import ANSWER, Edge, Extreme, Filter, Form, Subgraph, Unknown
from wenqu.graph.asking.literal import statements
from wenqu.graph.asking.prompt import Paraphrase
from wenqu.graph.asking.query import read_query
from wenqu.graph.asking.running import run
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

SENTENCES = {"所在地": "亜位于仏", "创办人": "亜是仏创办的"}


def template(relation, objects):
    return f"亜的{relation}是什么？"


@pytest.mark.parametrize(
    ("query", "question"),
    [
        ("(JOIN (R 籍贯) (JOIN (R 创办人) 厦门大学))", "亜的创办人的籍贯是什么？"),
        ("(AND (JOIN 所在地 新加坡) (JOIN 创办人 陈嘉庚))", "位于亜且由仏创办的学校是哪所？"),
        ("(COUNT (JOIN 所在地 厦门))", "位于亜的学校有多少所？"),
        ("(ARGMIN (JOIN 所在地 厦门) 创办时间)", "位于亜的学校中，哪所创办最早？"),
        ("(AND (JOIN 所在地 厦门) (gt 创办时间 1950))", "位于亜且创办时间晚于仏的学校是哪所？"),
        ("(AND (JOIN (R 创办人) 厦门大学) (JOIN (R 创办人) 集美大学))", "亜和仏共同的创办人是谁？"),
        (
            "SELECT ?x { VALUES ?x {<文莱> <新加坡>} ?x <人口> ?n } ORDER BY DESC(?n) LIMIT 1",
            "亜和仏，哪个人口更多？",
        ),
    ],
)
def test_a_question_is_built_from_the_paraphrases(query, question, graph, pack):
    subgraph = run(read_query(query, pack), graph, pack)
    edges = [edge for edge in subgraph.form.edges if edge.relation in SENTENCES]
    said = [Paraphrase((edge,), SENTENCES[edge.relation]) for edge in edges]
    assert compose(subgraph, said, template, pack) == question


@pytest.mark.parametrize(
    ("fact", "sentence"),
    [
        ("陈嘉庚 创办 厦门大学", "陈嘉庚创办厦门大学。"),
        ("厦门大学 创办 1921年", "厦门大学创办于1921年。"),
        ("云渡大桥 跨越 沧澜江", "云渡大桥跨越沧澜江。"),
        ("陈嘉庚 爱好 读书。", "陈嘉庚的爱好是读书。"),
    ],
)
def test_a_relation_is_said_as_a_verb_or_a_noun(fact, sentence, pack):
    assert statements([Triple(*fact.split())], pack) == sentence


def test_a_slip_loses_to_what_the_others_agree_on():
    scores = agreement(
        {"亜的总工师是谁": 1.2, "亜的总工程师是谁": 1, "谁是亜的总工程师": 1}, Pack("zh")
    )
    assert max(scores, key=scores.get) == "亜的总工程师是谁"


UNKNOWNS = st.sampled_from([ANSWER, Unknown("y"), Unknown("z")])
NODES = UNKNOWNS | st.sampled_from(["甲", "乙", "{s}"])
EDGES = st.builds(Edge, NODES, st.sampled_from(["类型", "位于", "别名", "是否免费", "{o}"]), NODES)
GROUPS = st.lists(EDGES, min_size=1, max_size=4).map(tuple)


@given(
    st.builds(
        Form,
        GROUPS,
        filters=st.lists(st.builds(Filter, UNKNOWNS, st.just("<"), NODES), max_size=2).map(tuple),
        either=st.lists(GROUPS, max_size=2).map(tuple),
        extreme=st.none() | st.builds(Extreme, UNKNOWNS, st.booleans(), st.just(1)),
    )
)
def test_any_form_gets_a_question(form):
    assert compose(Subgraph(form, ()), (), template, Pack("zh")).endswith("？")
