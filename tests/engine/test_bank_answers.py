import pytest

from wenqu.answering.in_memory import MemoryBank
from wenqu.answering.library import Entry
from wenqu.questions.matcher import bare, conflict

ENTRIES = [
    Entry(1, "C30混凝土要养护多少天？", "七天，\n冬季加倍。"),
    Entry(2, "在上海如何申请居住证？", "到社区事务受理中心。", ("上海居住证咋办",)),
    Entry(3, "渡船的票价是多少？", "两元。"),
]


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    return MemoryBank(ENTRIES, tmp_path_factory.mktemp("bank"), "zh")


@pytest.mark.parametrize(
    ("question", "entry"),
    [("c30混凝土養護幾天", 0), ("上海居住证咋办？", 1), ("坐渡船一张票多少钱", 2)],
)
def test_a_rewording_gets_the_entry_word_for_word(ask, bank, question, entry):
    reply = ask(question, bank)
    assert (reply.answer, reply.entry) == (ENTRIES[entry].answer, ENTRIES[entry].id)
    assert ENTRIES[entry].answer in reply.citations[0].text


@pytest.mark.parametrize(
    ("question", "entry"),
    [("C40混凝土要养护多少天？", 0), ("在广东如何申请居住证？", 1), ("在上海如何注销居住证？", 1)],
)
def test_a_near_miss_is_declined_and_the_entry_only_suggested(ask, bank, question, entry):
    reply = ask(question, bank)
    assert not reply.answered
    assert reply.suggestions[0] == ENTRIES[entry].question


def test_the_documents_answer_what_the_bank_does_not(ask, bank):
    reply = ask("渡船船员证书的有效期是多久？", bank)
    assert (reply.entry, reply.short_answer) == (None, "五年")


@pytest.mark.parametrize(
    ("one", "other", "differ"),
    [
        ("哪些人不需要登记？", "哪些人需要登记？", True),
        ("票价可以查询吗？", "票价由谁查询？", True),
        ("满16岁能办吗？", "未满十六周岁能办吗？", True),
        ("一级渡口多宽？", "二级渡口多宽？", True),
        ("护照丢了要不要登报？", "护照丢了要登报吗？", False),
        ("十五日内能办好吗", "15天能办好吗", False),
    ],
)
def test_decisive_words(pack, one, other, differ):
    assert conflict(one, other, pack) == conflict(other, one, pack) == differ


def test_a_decimal_point_is_not_punctuation(pack):
    assert bare("高1.5m？", pack) == bare("高 1.5米", pack) != bare("高15m？", pack)
