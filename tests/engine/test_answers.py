import pytest

from wenqu.answering.bot import load_bot
from wenqu.answering.in_memory import MemoryLibrary
from wenqu.answering.reply import Outcome


@pytest.mark.parametrize(
    ("question", "answer", "document"),
    [
        ("渡船船员证书的有效期是多久？", "五年", "渡船.md"),
        ("渡船上人装多了要罚多少钱", "二千元", "渡船.md"),
        ("渡船船員證書的有效期是多久？", "五年", "渡船.md"),
        ("什么是渡口？", "专供渡船停靠的场所", "渡船.md"),
        ("车棚垂直停放、双侧停车时通道最小宽度是多少？", "2.65", "车棚.md"),
        ("白沙灯塔的塔身是用什么砌的？", "花崗岩", "燈塔.md"),
        ("在浙江养狗，多少天内要办登记？", "四十五日", "浙江.md"),
        ("深圳养犬登记应在多长时间内办理？", "二十日", "广东.md"),
    ],
)
def test_answers_and_cites(ask, question, answer, document):
    reply = ask(question)
    citation = reply.citations[0]
    assert answer in reply.short_answer
    assert reply.short_answer in reply.answer
    assert citation.source.document.name == document
    assert citation.source.passage.text[slice(*citation.highlight)] == reply.short_answer
    assert not reply.alternatives


def test_a_list_comes_whole_with_its_lead_in(ask):
    answer = ask("申请设置渡口需要提交哪些材料？").answer
    assert answer.startswith("申请设置渡口")
    assert answer.endswith("安全评估报告。")


@pytest.mark.parametrize(
    ("question", "polarity", "start"),
    [("渡船可以在夜间载客吗？", "no", "不可以。"), ("乘客可以带自行车上渡船吗？", "yes", "可以。")],
)
def test_yes_or_no(ask, question, polarity, start):
    reply = ask(question)
    assert reply.polarity == polarity
    assert reply.answer.startswith(start)


@pytest.mark.parametrize(
    "question",
    [
        "木星有多少颗卫星？",
        "办理养犬登记的费用是多少？",
        "在福建养犬应当在多长时间内办理登记？",
        "GB 59777规定车棚的净高不应低于多少？",
        "渡船安全管理办法第九十条是什么？",
    ],
)
def test_declines_what_the_documents_do_not_say(ask, question):
    reply = ask(question)
    assert reply.outcome is Outcome.DECLINED
    assert not reply.citations


def test_declining_offers_the_nearest_passages(ask):
    nearest = ask("办理养犬登记的费用是多少？").nearest
    assert len(nearest) == 3
    assert any("养犬登记" in citation.source.passage.text for citation in nearest)


def test_shows_both_values_when_documents_differ(ask):
    reply = ask("养犬人应当在多长时间内办理养犬登记？")
    (other,) = reply.alternatives
    assert "二十日" in reply.answer + other.answer
    assert "四十五日" in reply.answer + other.answer


@pytest.mark.parametrize(("old", "answer"), [("广东.md", "四十五日"), ("浙江.md", "二十日")])
def test_the_document_in_force_comes_first(parsed, tmp_path, old, answer):
    library = MemoryLibrary(parsed, tmp_path, "zh", superseded=[old])
    assert answer in load_bot("zh").answer("养犬人应当在多长时间内办理养犬登记？", library).answer


@pytest.mark.parametrize(
    "question",
    ["第四条是什么", "渡船安全管理办法第4条", "请问渡船办法第四条说的啥？", "第４條的內容"],
)
def test_quotes_a_clause_by_its_number(ask, question):
    assert ask(question).answer == "第四条 渡船不得在夜间载客航行。乘客可以免费携带一辆自行车。"


def test_quotes_a_clause_of_a_code(ask):
    assert ask("GB59901第3.1.1条是什么").answer == "3.1.1 车棚的净高不应低于2.40m。"


def test_asks_which_document_and_each_choice_is_answered(ask):
    reply = ask("第二条是什么？")
    assert reply.outcome is Outcome.CLARIFY
    cited = [ask(choice).citations[0].source.document.name for choice in reply.suggestions]
    assert cited == ["渡船.md", "广东.md", "浙江.md"]


def test_an_empty_library_declines(tmp_path):
    reply = load_bot("zh").answer("渡口是什么？", MemoryLibrary({}, tmp_path, "zh"))
    assert reply.outcome is Outcome.DECLINED
