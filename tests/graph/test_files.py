from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.graph.actions.export import triple_sheet
from tests.graph.facts import CSV, FACTS, rows
from wenqu.graph.files import BadRdf, read_rdf, read_triple_tables
from wenqu.parsing import UnreadableFile
from wenqu.sheets import read_tables
from wenqu.sheets.writing import WRITERS, Sheet

TURTLE = """@prefix : <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:founder rdfs:label "创办人"@zh .
:u1 rdfs:label "Nanming University"@en, "南溟大学"@zh ; a :大学 ; :founder :p1 ; :成立年份 1931 .
:p1 rdfs:label "李明" .
:p2 rdfs:label "李明" ; :住址 [ :城市 "海棠市" ] .
"""
PEOPLE = "侨领名录\n序号,姓名,籍贯,职业\n1,林望海,石桥镇,企业家\n2,许念慈,—,医生\n合计,,,2\n"
PEOPLE_ROWS = [
    ("林望海", "籍贯", "石桥镇"),
    ("林望海", "职业", "企业家"),
    ("许念慈", "职业", "医生"),
]


def written(sheet, suffix):
    output = BytesIO()
    WRITERS[suffix](sheet, output)
    return output.getvalue()


def held(domain):
    return rows(domain.triples.facts())


@pytest.mark.parametrize("suffix", WRITERS)
def test_an_export_imports_as_the_same_graph(graph, other_domain, add_file, suffix):
    job = add_file(other_domain, f"all.{suffix}", written(triple_sheet(graph), suffix))
    assert job.result == {"type": "triples", "triples": len(FACTS)}
    assert held(other_domain) == rows(FACTS)
    assert not other_domain.documents.exists()


@pytest.mark.parametrize(
    "text",
    [
        "宾语;主语;关系\n石桥镇;林望海;籍贯\n企业家;林望海;职业\n医生;许念慈;职业\n",
        "实体1,关系,实体2\n林望海,籍贯,石桥镇\n林望海,职业,企业家\n许念慈,职业,医生\n",
        "林望海\t职业\t企业家\n林望海\t籍贯\t石桥镇\n许念慈\t职业\t医生\n",
        "实体2,关系,实体1\n石桥镇,籍贯,林望海\n企业家,职业,林望海\n医生,职业,许念慈\n",
        "source,值,属性,实体\n县志,石桥镇,籍贯,林望海\n县志,企业家,职业,林望海\n,医生,职业,许念慈\n",
        "侨领名录\n林望海,籍贯,石桥镇\n林望海,职业,企业家\n许念慈,职业,医生\n",
    ],
)
def test_layouts(domain, add_file, text):
    add_file(domain, "facts.csv", text.encode("gb18030"))
    assert sorted(held(domain)) == sorted(PEOPLE_ROWS)


def test_an_entity_table(domain, add_file):
    add_file(domain, "people.csv", PEOPLE, for_graph=True)
    assert held(domain) == PEOPLE_ROWS


def test_on_the_graphs_page_any_table_is_of_entities(domain, add_file):
    sheet = Sheet(["侨乡", "人口"], [["石桥镇", "4.2万"]])
    add_file(domain, "places.xlsx", written(sheet, "xlsx"), for_graph=True)
    assert held(domain) == [("石桥镇", "人口", "4.2万")]


def test_turtle_is_named_by_its_labels(domain, add_file):
    job = add_file(domain, "facts.ttl", TURTLE)
    assert held(domain) == [
        ("南溟大学", "别名", "Nanming University"),
        ("南溟大学", "类型", "大学"),
        ("南溟大学", "创办人", "李明（p1）"),
        ("南溟大学", "成立年份", "1931"),
    ]
    assert "blank node" in job.message


def test_n_triples(domain, add_file):
    add_file(domain, "facts.nt", '<http://e.org/%E6%9E%97> <http://e.org/籍贯> "石桥镇"@zh .\n')
    assert held(domain) == [("林", "籍贯", "石桥镇")]


def test_broken_rdf_names_its_line_and_adds_nothing(domain, add_file):
    job = add_file(domain, "facts.nt", '<甲> <乙> "丙" .\n<甲> <乙> "丁 .\n')
    assert (job.state, held(domain)) == ("failed", [])
    assert "Line 2" in job.message


def test_bad_rows_are_named_and_the_rest_kept(domain, add_file):
    text = f"s,p,o\n甲,乙,丙\n甲,乙,\n甲,乙,丁,戊\n甲,{'长' * 81},丙\n"
    job = add_file(domain, "facts.csv", text)
    assert held(domain) == [("甲", "乙", "丙")]
    assert [place for place, _ in job.refusals] == ["3", "4", "5"]


def test_a_file_replaces_its_namesake_only_when_told(domain, add_file):
    add_file(domain, "facts.csv", CSV)
    add_file(domain, "facts.csv", CSV.replace("4.2万", "5万"))
    assert domain.triples.filter(relation="人口").count() == 2
    job = add_file(domain, "facts.csv", CSV.replace("4.2万", "5万"), overwrite=True)
    assert [row.object for row in domain.triples.filter(relation="人口")] == ["5万"]
    assert f"Triples: {len(FACTS)} (new: 0, removed: 1)" in job.message


words = st.text("甲乙a1=+-@'\",;\t|、", min_size=1, max_size=8).map(lambda t: " ".join(t.split()))


@given(st.lists(st.tuples(*[words.filter(bool)] * 3), min_size=1, max_size=5, unique=True))
def test_any_text_survives_a_csv(triples):
    data = written(Sheet(("subject", "relation", "object"), triples), "csv")
    assert rows(read_triple_tables(read_tables(data, ".csv", "zh"), "zh").triples) == triples


@given(st.integers(0, len(TURTLE)), st.text('<>"[]():_@. a', max_size=4))
def test_damaged_turtle_is_read_or_refused(place, extra):
    try:
        batch = read_rdf((TURTLE[:place] + extra).encode(), "zh")
    except (BadRdf, UnreadableFile):
        return
    assert all(all(row) for row in rows(batch.triples))
