import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wenqu.knowledge.facts import Fact
from wenqu.sentences.alignment import runs
from wenqu.sentences.check import Fault, fault_in

DEPTH = (
    "渡船吃水多深？",
    "第三条 渡船应配备救生圈；夜间航行时，渡船的吃水不宜超过1.5m，船员不得饮酒，但抢险救灾的除外。",
    "1.5m",
)
WIDTH = "双侧停车时多宽？", "表3 通道宽度（m）｜停放方式: 垂直停放；单侧: 1.55；双侧: 2.65", "2.65"
FINE = "无证开船罚多少？", "未取得证书驾驶船舶的，可以处二千元以下罚款。", "二千元"


@pytest.mark.parametrize(
    ("source", "sentence", "fault"),
    [
        (DEPTH, "夜间航行时，渡船的吃水不宜超过1.5m，但抢险救灾的除外。", None),
        (DEPTH, "夜间航行时，渡船的吃水不宜超过1.5m。", Fault.CONDITION),
        (DEPTH, "渡船的吃水不宜超过1.5m，但抢险救灾的除外。", Fault.CONDITION),
        (DEPTH, "夜间航行时，渡船的吃水不宜超过2.5m，但抢险救灾的除外。", Fault.ANSWER),
        (DEPTH, "夜间航行时，渡船的吃水不宜超过11.5m，但抢险救灾的除外。", Fault.NUMBER),
        (DEPTH, "夜间航行时，渡船的吃水不宜超过1.5mm，但抢险救灾的除外。", Fault.NUMBER),
        (DEPTH, "夜间航行时，渡船的吃水为1.5m，但抢险救灾的除外。", Fault.NUMBER),
        (DEPTH, "夜间航行时，渡船的吃水不得超过1.5m，但抢险救灾的除外。", Fault.NUMBER),
        (DEPTH, "夜间航行时，货轮的吃水不宜超过1.5m，但抢险救灾的除外。", Fault.INVENTED),
        (DEPTH, "夜间航行时，渡船的吃水不宜超过1.5m，船员饮酒，但抢险救灾的除外。", Fault.NEGATION),
        (DEPTH, "夜间航行时，渡船的吃水不宜超过1.5m，但抢险救灾的除外", Fault.FORM),
        (WIDTH, "垂直停放时双侧通道宽度为2.65m。", None),
        (WIDTH, "垂直停放时双侧通道宽度为2.65。", Fault.NUMBER),
        (WIDTH, "垂直停放时单侧通道宽度为2.65m。", Fault.CONDITION),
        (WIDTH, "双侧通道宽度为2.65m。", Fault.CONDITION),
        (("多少？", "表4 强度（MPa）｜部位: 柱；等级: C30", "C30"), "柱的等级为C30。", None),
        (FINE, "未取得证书驾驶船舶的，可处二千元以下罚款。", None),
        (FINE, "取得证书驾驶船舶的，可以处二千元以下罚款。", Fault.NEGATION),
        (FINE, "未取得证书驾驶船舶的，应当处二千元以下罚款。", Fault.MODAL),
        (FINE, "未取得证书驾驶船舶的，处二千元以下罚款。", Fault.MODAL),
        (FINE, "未取得证书驾驶船舶的，可以处二千元罚款。", Fault.NUMBER),
        (FINE, "未取得证书驾驶船舶的，可以处二千元以上罚款。", Fault.NUMBER),
    ],
)
def test_a_sentence_passes_only_with_its_meaning_whole(pack, evidence, source, sentence, fault):
    assert fault_in(sentence, evidence(*source), pack) == fault


def test_a_modal_cannot_move_to_another_rule(pack, evidence):
    rule = evidence("栏杆用什么？", "踏步应采用石材，栏杆宜采用不锈钢。", "不锈钢")
    assert fault_in("栏杆宜采用不锈钢。", rule, pack) is None
    assert fault_in("栏杆应采用不锈钢。", rule, pack) is Fault.MODAL


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("货轮是一种船舶，船舶应当悬挂国旗。", None),
        ("船舶是一种货轮，船舶应当悬挂国旗。", Fault.FACT),
        ("货轮即船舶，船舶应当悬挂国旗。", Fault.FACT),
    ],
)
def test_a_fact_is_stated_as_it_is(pack, evidence, sentence, fault):
    rule = evidence("货轮要挂什么？", "船舶应当悬挂国旗。", "国旗")
    assert fault_in(sentence, rule, pack, [Fact("货轮", "IsA", "船舶")]) == fault


@settings(derandomize=True, deadline=None)
@given(st.text("不得应1.5m，。船", max_size=20), st.text("不得应1.5m，。船", max_size=20))
def test_runs_cover_the_sentence_and_stand_where_they_say(sentence, source):
    found = list(runs(sentence, source))
    assert sum(run.size for run in found) == len(sentence)
    for run in found:
        piece = sentence[run.start : run.start + run.size]
        assert piece not in source if run.place is None else source.startswith(piece, run.place)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 9999).filter(lambda number: number != 30), st.text(max_size=5))
def test_no_other_number_gets_through(pack, evidence, number, noise):
    rule = evidence("多久办完？", "应当在30日内办结。", "办结")
    assert fault_in(f"{noise}应当在{number}日内办结。", rule, pack)


ROADS = "双向多宽？", "单向坡道宽度不应小于3.5m，双向坡道宽度在室内不应小于5.5m。", "5.5m"
CREW = "能上几条船？", "船员只能受雇于一条渡船；未受雇于任何渡船的，不得登船。", "一条渡船"
VOTE = "要住多久？", "居住一年以上，经村民会议同意，可以参加选举。", "一年以上"
CABINS = "厨房多高？", "客舱的净高不应低于2.6m；厨房的净高不应低于2.2m。", "2.2m"
ROUTES = "向谁申请？", "船员应当向海事处申请，也可以向乡政府申请。", "乡政府"


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        (ROADS, "双向坡道宽度在室内单向坡道宽度不应小于5.5m。"),
        (CREW, "未受雇于任何渡船的船员只能受雇于一条渡船。"),
        (VOTE, "居住一年以上，可以参加选举。"),
        (CABINS, "厨房客舱的净高不应低于2.2m。"),
        (ROUTES, "船员可以向乡政府申请。"),
    ],
)
def test_rules_are_neither_mixed_nor_halved(pack, evidence, source, sentence):
    assert fault_in(sentence, evidence(*source), pack) is Fault.CONDITION


def test_an_item_keeps_the_modal_of_its_lead_in(pack, evidence):
    rule = evidence("能扣船吗？", "海事处可以采取下列措施：\n（一）扣留船舶；", "扣留船舶")
    assert fault_in("海事处扣留船舶。", rule, pack) is Fault.MODAL
