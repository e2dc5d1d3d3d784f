import pytest

from wenqu.answering.from_documents import answer_from_documents
from wenqu.answering.in_memory import MemoryLibrary
from wenqu.answering.scope import scope_of
from wenqu.knowledge.facts import Fact, MemoryKnowledge
from wenqu.packs import Pack
from wenqu.parsing import parse_document

PACK = Pack("zh")
RULES = """\
# 港区管理办法

第一条 临时通行证的有效期为十五日。

第二条 起重设备的检验周期为六个月。

第三条 渔业船舶的停泊费为每日四十元。

第四条 危险货物，是指具有爆炸、易燃、毒害等特性的货物。
"""


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    parsed = {"港区.md": parse_document(RULES.encode(), "港区.md", "zh")}
    library = MemoryLibrary(parsed, tmp_path_factory.mktemp("harbour"), "zh")

    def answer(question, *facts):
        scope = scope_of(question, library.documents, PACK)
        known = MemoryKnowledge(facts)
        return answer_from_documents(question, scope, library, PACK, knowledge=known)

    return answer


@pytest.mark.parametrize("origin", ["editor", "pack", "conceptnet"])
@pytest.mark.parametrize(
    ("question", "fact", "answer"),
    [
        ("小黄条能管几天", ("小黄条", "Synonym", "临时通行证"), "十五日"),
        ("独脚扒杆多久查一回", ("独脚扒杆", "IsA", "起重设备"), "六个月"),
    ],
)
def test_a_fact_reaches_an_answer_that_is_missed_without_it(ask, question, fact, answer, origin):
    assert not ask(question).answered
    assert answer in ask(question, Fact(*fact, origin)).short_answer


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("舢舨停一天多少钱", ("舢舨", "IsA", "船舶")),
        ("什么是雷汞", ("雷汞", "IsA", "危险货物")),
        ("钢丝绳多久查一回", ("钢丝绳", "PartOf", "起重设备")),
    ],
)
@pytest.mark.parametrize("origin", ["editor", "conceptnet"])
def test_a_fact_that_does_not_carry_the_rule_adds_no_confidence(ask, question, fact, origin):
    plain, helped = ask(question), ask(question, Fact(*fact, origin))
    assert (helped.answered, helped.confidence) == (plain.answered, plain.confidence)


def test_a_slip_of_sound_is_answered(ask):
    assert "十五日" in ask("林时通行正能管几天").short_answer
