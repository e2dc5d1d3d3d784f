from wenqu.graph.asking.running import run
from wenqu.graph.asking.sampling import sample_subgraphs
from wenqu.graph.triple import Triple


def test_every_shape_is_found_and_true_of_the_whole_graph(graph, pack):
    found = sample_subgraphs(graph, 100, pack)
    assert {s.shape for s in found} == {
        "hops",
        "intersection",
        "count",
        "comparison",
        "superlative",
    }
    assert len({s.form for s in found}) == len(found)
    for subgraph in found:
        whole = run(subgraph.form, graph, pack)
        assert (subgraph.answers, set(subgraph.triples)) == (whole.answers, set(whole.triples))


def test_a_seed_fixes_the_sample(graph, pack):
    assert sample_subgraphs(graph, 4, pack, seed=1) == sample_subgraphs(graph, 9, pack, seed=1)[:4]


def test_nothing_is_ranked_unless_the_winner_is_certain(pack):
    values = {
        "面积": ["3亩", "2公顷", "1平方公里"],
        "创办时间": ["1921年", "1921年4月", "1921年"],
        "学生人数": ["300", "300", "不详"],
        "电话": ["5550001", "5550002", "5550003"],
        "所在地": ["厦门"] * 3,
    }
    graph = [Triple(f"第{n}中学", r, o) for r, own in values.items() for n, o in enumerate(own)]
    assert {s.shape for s in sample_subgraphs(graph, 100, pack)} == {"count"}


def test_an_empty_graph_has_none(pack):
    assert sample_subgraphs([], 10, pack) == []


def test_a_subject_with_thousands_of_objects_is_passed_over(pack):
    graph = [Triple("侨联", "会员", f"会员{n}") for n in range(3000)]
    assert sample_subgraphs([Triple("青年会", "上级", "侨联"), *graph], 10, pack) == []
