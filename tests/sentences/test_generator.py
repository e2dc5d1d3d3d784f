from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wenqu.answering.bot import load_bot
from wenqu.graph.memory import MemoryGraph
from wenqu.graph.triple import Triple
from wenqu.knowledge.facts import Fact, MemoryKnowledge
from wenqu.reading.reader import Reader
from wenqu.sentences.clerk import Clerk
from wenqu.sentences.evidence import ranked_facts
from wenqu.sentences.source import Origin, Source

SHIPS = "货轮进港前要向谁报告？", "船舶进港前，应当向海事管理机构报告。", "海事管理机构"
KNOWN = MemoryKnowledge(
    [Fact("货轮", "MadeOf", "钢"), Fact("船舶", "CapableOf", "进港"), Fact("货轮", "IsA", "船舶")]
)


def test_a_table_cell_becomes_a_sentence_with_its_unit(ask):
    reply = ask("车棚垂直停放、双侧停车时通道最小宽度是多少？")
    assert reply.trace.wording == "generator"
    assert reply.answer.endswith("2.65m。")
    assert "｜" not in reply.answer
    assert "1.55" not in reply.answer


def test_a_list_stays_quoted(ask):
    reply = ask("申请设置渡口需要提交哪些材料？")
    assert (reply.trace.wording, reply.trace.check) == ("quoted", "list")


def test_facts_are_ranked_by_the_published_rule(pack, evidence):
    ranked = ranked_facts(evidence(*SHIPS), KNOWN, pack)
    assert [(f.end, score) for f, score in ranked.items()] == [("船舶", 4), ("进港", 2), ("钢", 1)]


def test_a_fact_is_said_where_it_is_needed(pack, evidence):
    sentence = Clerk(pack).word(evidence(*SHIPS), KNOWN).sentence
    assert sentence.facts == (Fact("货轮", "IsA", "船舶"),)
    assert [part.text for part in sentence.parts if part.source == "knowledge"] == ["船舶"]
    assert (sentence.parts[0].text, sentence.parts[0].source) == ("货轮", "question")


def test_and_not_where_the_asker_has_the_word(pack, evidence):
    sentence = Clerk(pack).word(evidence("船舶进港前要向谁报告？", *SHIPS[1:]), KNOWN).sentence
    assert not sentence.facts


def test_the_readers_states_serve_for_wording(pack, evidence):
    text = "渡口应当设置标志。㈠ 船舶进港前，应当向海事管理机构报告。"
    given = evidence(SHIPS[0], text, SHIPS[2])
    seen = Reader(pack).read("船舶进港前要向谁报告？", "", text, (9, len(text))).seen
    # Each token's state is made its id, to see which token each slot is given.
    marked = replace(seen, states=np.array(seen.window.tokens))
    source = Source.of(replace(given, seen=marked), {}, pack)
    ids = dict(zip(source.keys, source.states().tolist(), strict=True))
    assert (ids["货"], ids["轮"]) == (ids["船"], ids["舶"])
    assert source.states()[source.origins == Origin.PASSAGE][-19:].tolist() == list(
        seen.window.tokens[-20:-1]
    )
    assert "渡" not in ids


def test_a_graph_answer_is_worded_too(pack, library):
    graph = MemoryGraph([Triple("黑石灯塔", "设计者", "林远")], pack)
    reply = load_bot("zh").answer("黑石灯塔的设计者是谁？", library, graph=graph)
    assert (reply.trace.origin, reply.trace.wording) == ("graph", "generator")
    assert reply.answer == "黑石灯塔的设计者是林远。"


@pytest.mark.parametrize("answer", ["五年", "５年", "10³ kN/m²"])
def test_the_answer_keeps_its_own_characters(pack, evidence, answer):
    wording = Clerk(pack).word(evidence("限值是多少？", f"甲板的限值为{answer}。", answer), None)
    assert answer in wording.sentence.text


ODD = st.text("船舶应不得30日 m²℃\n：；｜，。𠮷\u200b[]", max_size=25)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(ODD, ODD, ODD)
def test_each_part_stands_where_it_says(pack, evidence, question, before, after):
    given = evidence(f"{question}多久？", f"{before}五年{after}", "五年")
    sentence = Clerk(pack).word(given, KNOWN).sentence
    sources = {
        "question": given.question,
        "passage": given.passage.text,
        "vocabulary": pack.rules("sentences")["vocabulary"],
        "knowledge": "船舶进港钢",
    }
    for part in sentence.parts if sentence else ():
        assert set(part.text) <= set(sources[part.source])
