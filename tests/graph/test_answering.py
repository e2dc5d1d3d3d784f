import pytest

from apps.graph.serving import DomainGraph
from tests.graph.facts import FACTS
from wenqu.answering.reply import Outcome
from wenqu.graph.answering import answer_from_graph
from wenqu.graph.memory import MemoryGraph
from wenqu.graph.triple import Triple
from wenqu.packs import Pack

ZH = Pack("zh")
GRAPH = MemoryGraph(FACTS, ZH)


def ask(question, graph=GRAPH):
    return answer_from_graph(question, graph, ZH)


@pytest.mark.parametrize(
    ("question", "short"),
    [
        ("林望海是哪里人？", "石桥镇"),
        ("誰創辦了南溟大學？", "林望海"),
        ("林旺海是哪年出生的？", "1902年"),
        ("石桥镇有多少人口？", "4.2万"),
        ("哪些人的职业是医生？", "许念慈、周定邦"),
        ("南溟大学的创办人的职业是什么？", "企业家"),
        ("许念慈的籍贯有什么特产？", "荔枝"),
        ("籍贯是石桥镇的有几个人？", "2"),
        ("南溟大学有几位知名校友？", "2"),
        ("籍贯是石桥镇并且职业是医生的是谁？", "许念慈"),
    ],
)
def test_answers(question, short):
    reply = ask(question)
    assert reply.short_answer == short
    assert short in reply.answer
    assert 0.5 <= reply.confidence <= 1


def test_two_hops_state_and_cite_both_triples():
    reply = ask("南溟大学的创办人的职业是什么？")
    assert reply.answer == "南溟大学的创办人是林望海；林望海的职业是企业家。"
    assert [(c.kind, c.id, c.text, c.origin) for c in reply.citations] == [
        ("triple", 9, "南溟大学｜创办人｜林望海", "facts.csv"),
        ("triple", 2, "林望海｜职业｜企业家", "facts.csv"),
    ]


@pytest.mark.parametrize(
    "question",
    [
        "林望海的身高是多少？",
        "南溟大学是在哪里成立的？",
        "周定邦的籍贯有什么特产？",
        "南溟大学创办人的妻子是谁？",
        "石桥镇1950年的人口是多少？",
        "籍贯不是石桥镇的有哪些人？",
        "籍贯是白沙镇并且职业是企业家的是谁？",
        "医生回国定居要办什么手续？",
        "护照的有效期是多久？",
    ],
)
def test_declines(question):
    assert ask(question) is None


def test_a_namesake_is_asked_about_and_each_choice_is_answered():
    reply = ask("李明的出生地是哪里？")
    assert reply.outcome is Outcome.CLARIFY
    assert [ask(choice).short_answer for choice in reply.suggestions] == ["海棠市", "珊瑚港"]


def test_a_fact_is_confirmed_but_never_denied():
    assert ask("林望海的职业是企业家吗？").polarity == "yes"
    assert ask("林望海的职业是律师吗？").polarity is None


def test_kinship_is_read_from_either_end_but_never_turned_round():
    family = [Triple("许念慈", "父亲", "许伯涛"), Triple("许念慈", "职业", "医生")]
    graph = MemoryGraph(family, ZH)
    assert ask("许伯涛的孩子是谁？", graph).short_answer == "许念慈"
    assert ask("许伯涛的父亲是谁？", graph) is None
    assert ask("许伯涛的父亲的职业是什么？", graph) is None


def test_who_someone_is_gives_their_facts():
    assert ask("许念慈是谁？").answer == "许念慈的籍贯是石桥镇；许念慈的职业是医生。"


def test_a_crowd_is_counted_as_a_least_number_and_still_intersected():
    crowd = [Triple(f"居民{n}", "籍贯", "石桥镇") for n in range(600)]
    graph = MemoryGraph([*crowd, *FACTS], ZH)
    assert ask("籍贯是石桥镇的有几个人？", graph).answer.startswith("至少收录500个")
    assert ask("籍贯是石桥镇并且职业是医生的是谁？", graph).short_answer == "许念慈"


def test_the_database_answers_as_memory_does(graph):
    for question in ("南溟大学的创办人的职业是什么？", "籍贯是石桥镇的有几个人？"):
        assert ask(question, DomainGraph(graph)).answer == ask(question).answer


def test_a_question_that_names_nothing_costs_two_look_ups(graph, django_assert_num_queries):
    with django_assert_num_queries(2):
        assert ask("护照的有效期是多久？", DomainGraph(graph)) is None


def test_the_api_answers_from_its_own_domain_only(graph, other_domain, outsider):
    def outcome(slug):
        body, kind = {"question": "林望海是哪里人？"}, "application/json"
        return outsider.post(f"/api/v1/domains/{slug}/ask", body, content_type=kind).json()

    assert outcome("library")["citations"][0]["text"] == "林望海｜籍贯｜石桥镇"
    assert outcome("harbour")["outcome"] == "declined"
