import pytest

from wenqu.answering.in_memory import MemoryLibrary
from wenqu.answering.references import followed, targets_in, with_referred
from wenqu.answering.reply import Citation, Outcome, Part, Reply
from wenqu.packs import Pack
from wenqu.parsing import parse_document
from wenqu.search.index import Hit

ROWS = "".join(
    f"|{name}|{n}.5|\n" for n, name in enumerate(["看台", "更衣室", *"甲乙丙丁戊己庚辛壬癸"])
)
CODE = f"""# 泳池规范
第一条 损坏器材的，处五十元罚款。

第二条 擅自跳水的，依照第一条处罚。

第三条 楼面活荷载应按表1采用。

表1 标准值(kN/m²)
|部位|标准值|
|-|-|
{ROWS}
第四条 除第一条规定的情形外，押金为十元。
"""
PACK = Pack("zh")


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    parsed = {"a.md": parse_document(CODE.encode(), "a.md")}
    return MemoryLibrary(parsed, tmp_path_factory.mktemp("index"), "zh")


@pytest.fixture
def targets(library):
    return targets_in(library, PACK)


def reply_from(library, label, short):
    source = library.clause(label)[0]
    start = source.passage.text.index(short)
    citation = Citation(source, (start, start + len(short)))
    parts = (Part(source.passage.text, "passage"),)
    return Reply(Outcome.ANSWERED, parts, short, citations=(citation,))


def test_an_answer_that_points_to_a_clause_quotes_and_cites_it(library, targets):
    reply = followed(reply_from(library, "第二条", "依照第一条处罚"), "跳水怎么罚？", targets, PACK)
    assert reply.answer.endswith("\n第一条 损坏器材的，处五十元罚款。")
    assert [c.source.passage.clause for c in reply.citations] == ["第二条", "第一条"]


def test_of_a_long_table_only_the_row_asked_about_is_quoted(library, targets):
    pointer = reply_from(library, "第三条", "按表1采用")
    assert followed(pointer, "更衣室的楼面活荷载取多少？", targets, PACK).answer.endswith("1.5")
    assert followed(pointer, "楼面活荷载怎么取？", targets, PACK) == pointer


def test_an_answer_with_its_own_value_is_left_alone(library, targets):
    reply = reply_from(library, "第四条", "十元")
    assert followed(reply, "押金是多少？", targets, PACK) == reply
    reply = reply_from(library, "第四条", "押金")
    assert followed(reply, "十元是什么钱？", targets, PACK) == reply


def test_rows_that_search_missed_are_read_after_the_clause_that_cites_them(library, targets):
    hits = [(Hit(s.id, 2, 1, 0.5), s) for s in (library.clause("第三条")[0], library.all[0])]
    found = with_referred(hits, "看台的楼面活荷载是多少？", targets, PACK)
    assert ["看台" in source.passage.text for _, source in found] == [False, True, False]
