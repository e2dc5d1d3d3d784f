import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wenqu.graph.asking.form import QueryError, atoms
from wenqu.graph.asking.query import read_query
from wenqu.graph.asking.running import run, run_bounded
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

IN_XIAMEN = "?x <所在地> <厦门> ."
FOUNDED = "?x <创办时间> ?t ."


@pytest.mark.parametrize(
    ("query", "answers"),
    [
        ("SELECT ?x { <厦门大学> <创办人> ?p . ?p <籍贯> ?x }", "福建同安"),
        ("select ?x where { <厦门大学> <创办人>/<籍贯> ?x. } # a path", "福建同安"),
        ('SELECT ?x { ?x <所在地> "厦门"@zh ; <创办人> <陈嘉庚> }', "厦门大学 集美大学"),
        ("PREFIX : <http://example.org/> SELECT ?x { :陈嘉庚 :籍贯 ?x }", "福建同安"),
        ("SELECT ?x { <http://example.org/陈嘉庚> <http://example.org/p#籍贯> ?x }", "福建同安"),
        (f"SELECT ?x {{ {IN_XIAMEN} {FOUNDED} }} ORDER BY ?t LIMIT 1", "集美大学"),
        (f"SELECT ?x {{ {FOUNDED} }} ORDER BY DESC(?t) LIMIT 2", "厦门理工学院 厦门大学"),
        (f"SELECT ?x {{ {FOUNDED} FILTER(?t > 1919 && ?t<1950) }}", "厦门大学"),
        (f"SELECT ?x {{ {IN_XIAMEN} MINUS {{ ?x <创办人> ?p }} }}", "厦门理工学院"),
        (f'SELECT ?x {{ {IN_XIAMEN} FILTER regex(str(?x), "理工") }}', "厦门理工学院"),
        (f"SELECT ?x {{ {IN_XIAMEN} FILTER(?x != <厦门大学>) }}", "厦门理工学院 集美大学"),
        ("SELECT ?x { {<陈嘉庚> <籍贯> ?x} UNION {<集美大学> <所在地> ?x} }", "厦门 福建同安"),
        (
            "SELECT ?x { VALUES ?x {<文莱> <新加坡>} ?x <人口> ?n } ORDER BY DESC(?n) LIMIT 1",
            "新加坡",
        ),
        ("SELECT ?x { ?x <人口> ?n . <新加坡> <人口> ?m FILTER(?n > ?m) }", "马来西亚"),
        ("SELECT (MAX(?n) AS ?m) { ?x <人口> ?n }", "3400万"),
        ("SELECT ?x { <无名氏> <籍贯> ?x }", ""),
        ("(JOIN (R 籍贯) (JOIN (R 创办人) 厦门大学))", "福建同安"),
        ("(AND (JOIN 所在地 新加坡) (JOIN 创办人 陈嘉庚))", "南洋华侨中学"),
        ("(ARGMIN (JOIN 所在地 厦门) 创办时间)", "集美大学"),
        ("(AND (JOIN 所在地 厦门) (gt 创办时间 1950))", "厦门理工学院"),
        ("(JOIN (JOIN 所在地 人口) 592万)", "南洋华侨中学"),
    ],
)
def test_answers(query, answers, graph, pack):
    assert run(read_query(query, pack), graph, pack).answers == tuple(answers.split())


@pytest.mark.parametrize(
    ("query", "total"),
    [
        (f"SELECT (COUNT(DISTINCT ?x) AS ?n) {{ {IN_XIAMEN} }}", "3"),
        ("(COUNT (JOIN (R 职业) 陈嘉庚))", "2"),
        ("SELECT (SUM(?a) AS ?n) { ?x <创办人> <陈嘉庚> ; <占地面积> ?a }", "12000亩"),
        ("SELECT (AVG(?a) AS ?n) { ?x <创办人> <陈嘉庚> ; <占地面积> ?a }", "6000亩"),
    ],
)
def test_aggregates(query, total, graph, pack):
    assert run(read_query(query, pack), graph, pack).total == total


def test_a_superlative_rests_on_the_losers_too(graph, pack):
    found = run_bounded(read_query("(ARGMIN (JOIN 所在地 厦门) 创办时间)", pack), graph, pack)
    assert {triple.id for triple in found.triples} == {2, 3, 6, 7, 9, 10}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELECT ?x { SERVICE <urn:nowhere> { ?x <a> <b> } }", "SERVICE is refused"),
        ("LOAD <urn:nowhere>", "LOAD is refused"),
        ("SELECT ?x FROM <urn:nowhere> { ?x <a> <b> }", "FROM is refused"),
        ("DELETE WHERE { ?x <a> ?y }", "DELETE is refused"),
        ("SELECT ?x { ?x <a> <b> } ; DROP ALL", "the end of the query"),
        ("SELECT ?x { ?y <a> <b> }", r"gives \?x a value"),
        ("SELECT ?x { ?x ?p <b> }", "Expected a <name>"),
        ("SELECT ?x { ?x <a> ", "Expected"),
        ("", "Expected SELECT"),
        ("(JOIN 籍贯)", "Expected a name"),
        ("(AND " * 50, "nests deeper"),
        ("SELECT ?x { ?x <a> <b> }" + " " * 5000, "longer than"),
        ("SELECT ?x { ?x <占地面积> ?a } ORDER BY ?a LIMIT 1", "different units"),
        ('SELECT ?x { ?x <人口> ?n FILTER(?n > "很多") }', "not an amount"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_their_cause(query, cause, graph, pack):
    with pytest.raises(QueryError, match=cause):
        run(read_query(query, pack), graph, pack)


def test_a_runaway_query_is_stopped(pack):
    many = [Triple(f"s{n}", "r", str(n)) for n in range(3000)]
    query = "SELECT ?a { ?a <r> ?i . ?b <r> ?j . ?c <r> ?k FILTER(?i < ?j && ?j < ?k && ?k < ?i) }"
    with pytest.raises(QueryError, match="stopped after"):
        run_bounded(read_query(query, pack), many, pack, seconds=1)
    with pytest.raises(QueryError, match="more than 2,000 rows"):
        run(read_query("SELECT ?a { ?a <r> ?i }", pack), many, pack)


def test_a_compound_node_is_one_atom(pack):
    query = "SELECT ?x { <甲> <任职> ?c . ?c <机构> ?x ; <职务> <校长> . ?x <所在地> <厦门> }"
    assert [len(atom) for atom in atoms(read_query(query, pack))] == [3, 1]


PIECES = [
    "SELECT",
    "?x",
    "?y",
    "{",
    "}",
    "(",
    ")",
    ".",
    ";",
    ",",
    "/",
    "<a>",
    "<b>",
    '"c"',
    "1",
    "FILTER",
    "UNION",
    "MINUS",
    "VALUES",
    "<",
    "!=",
    "&&",
    "regex",
    "COUNT",
    "AS",
    "ORDER",
    "BY",
    "DESC",
    "LIMIT",
    "JOIN",
    "AND",
    "R",
    "ARGMAX",
    "lt",
    "a",
]


@settings(max_examples=300)
@given(
    st.sampled_from(["", "(", "SELECT ?x { ?x <a> ?y ", "SELECT ?x { ?x <a> ?y FILTER ( ?y"]),
    st.lists(st.sampled_from(PIECES), max_size=8),
    st.sampled_from(["", "}", ") }", ")"]),
)
def test_any_text_is_run_or_refused(start, pieces, end):
    pack = Pack("zh")
    with contextlib.suppress(QueryError):
        run(read_query(" ".join([start, *pieces, end]), pack), [Triple("b", "a", "1")], pack)


@given(st.text(min_size=1))
def test_any_name_stays_a_name(name):
    pack = Pack("zh")
    quoted = name.replace("\\", "\\\\").replace('"', '\\"')
    form = read_query(f'SELECT ?x {{ ?x <r> ?y FILTER contains(?y, "{quoted}") }}', pack)
    assert run(form, [Triple(name, "r", name)], pack).answers == (name,)
