import pytest

from wenqu.answering.bot import load_bot
from wenqu.answering.in_memory import MemoryBank, MemoryLibrary
from wenqu.answering.library import Entry
from wenqu.answering.reply import Outcome
from wenqu.conversation.follow_up import follow_up
from wenqu.parsing import parse_document


@pytest.mark.parametrize(
    ("previous", "question", "whole"),
    [
        ("浙江养犬多久内要登记？", "那广东呢？", "广东养犬多久内要登记？"),
        ("养犬多久内要登记？", "那广东呢？", "广东，养犬多久内要登记？"),
        ("C30混凝土要养护几天？", "C40呢", "C40混凝土要养护几天？"),
        ("渡船船员证书由谁颁发？", "它的有效期呢？", "渡船船员证书的有效期呢？"),
        ("设置渡口需要谁批准？", "要什么材料？", "设置渡口要什么材料？"),
        ("十六岁以上的票价是多少？", "未满十六岁的呢", "未满十六岁的票价是多少？"),
        ("什么是渡口？", "那由谁管？", "渡口由谁管？"),
    ],
)
def test_a_follow_up_is_made_whole(pack, previous, question, whole):
    assert whole.lower() in follow_up(question, previous, pack).questions


def test_a_follow_up_is_answered_and_says_how_it_was_understood(library):
    reply = load_bot("zh").answer("那广东呢？", library, previous="在浙江养狗，多少天内要办登记？")
    assert "二十日" in reply.answer
    assert reply.understood == "在广东养狗，多少天内要办登记？"


@pytest.mark.parametrize(
    "question", ["车棚的净高不应低于多少？", "那什么是渡口？", "木星有几颗卫星？", "谢谢"]
)
def test_a_new_topic_is_not_dragged_back(library, ask, question):
    reply = load_bot("zh").answer(question, library, previous="在浙江养狗，多少天内要办登记？")
    assert reply == ask(question)


@pytest.mark.parametrize("said", ["你好", "您好！", "你是誰？", "谢谢啦", "Hello", "再见"])
def test_small_talk(ask, said):
    reply = ask(said)
    assert (reply.outcome, reply.answered) == (Outcome.SMALLTALK, False)


def test_a_greeting_before_a_question_is_no_small_talk(ask):
    assert "五年" in ask("你好，渡船船员证书的有效期是多久？").answer


def test_the_bank_may_have_its_own_greeting(ask, tmp_path):
    bank = MemoryBank([Entry(1, "你是谁？", "我是渡口小助手。")], tmp_path, "zh")
    assert ask("你是谁", bank).answer == "我是渡口小助手。"


def test_a_province_that_was_left_out_is_offered(ask):
    choices = sorted(ask("养犬人应当在多长时间内办理养犬登记？").suggestions)
    assert [ask(choice).short_answer.strip("内")[-3:] for choice in choices] == ["二十日", "十五日"]


def test_a_class_that_was_left_out_is_offered(tmp_path):
    text = "# 冰库规范\n\n3.1.1 甲类冰库的门宽不应小于1.8m；乙类冰库的门宽不应小于1.2m。"
    library = MemoryLibrary({"a.md": parse_document(text.encode(), "a.md", "zh")}, tmp_path, "zh")
    choices = load_bot("zh").answer("冰库的门宽不应小于多少？", library).suggestions
    assert choices == ("甲类，冰库的门宽不应小于多少？", "乙类，冰库的门宽不应小于多少？")
    chosen = load_bot("zh").answer(choices[1], library)
    assert "1.2m" in chosen.short_answer
    assert not chosen.suggestions


def test_an_unanswered_question_is_not_shown_as_a_follow_up(library):
    reply = load_bot("zh").answer("可以刷信用卡吗？", library, previous="什么是渡口？")
    assert (reply.outcome, reply.understood) == (Outcome.DECLINED, "")


def test_a_swap_replaces_the_word_that_its_rule_replaces(tmp_path):
    text = "# 住宅规范\n\n2.0.2 卧室、起居室的室内净高不应低于2.60m；厨房的室内净高不应低于2.20m。"
    library = MemoryLibrary({"a.md": parse_document(text.encode(), "a.md", "zh")}, tmp_path, "zh")
    reply = load_bot("zh").answer("厨房呢", library, previous="住宅卧室的净高不应低于多少？")
    assert "2.20m" in reply.answer
    assert "卧室" not in reply.understood + reply.answer
