"""English questions to Chinese documents."""

import pytest

from wenqu.across.answer import Interpreter
from wenqu.across.glossary import gloss
from wenqu.across.rivals import is_singled_out
from wenqu.answering.bot import load_bot
from wenqu.answering.in_memory import MemoryBank, MemoryLibrary
from wenqu.answering.library import Entry
from wenqu.packs import Pack
from wenqu.parsing import parse_document
from wenqu.runtime.cache import model_spec
from wenqu.runtime.model import load_model
from wenqu.search import encoder

ZH, EN = Pack("zh"), Pack("en")
DOCUMENTS = {
    "游泳馆.md": """# 游泳馆收费办法
第一条 游泳馆的门票价格按表1执行。

表1 门票价格
|人员|价格|
|-|-|
|儿童|10元|
|学生|20元|
|教师|30元|
""",
    "广东.md": "# 广东省养犬条例\n第一条 养犬登记证的有效期为三年。",
    "浙江.md": "# 浙江省养犬条例\n第一条 养犬登记证的有效期为五年。",
    "旧借阅.md": "# 图书借阅规则\n第一条 图书的借阅期限为十五日。",
    "借阅.md": "# 图书借阅规则\n第一条 读者借阅图书的，借阅期限为三十日，期满应当归还。",
    "停车.md": "# 停车须知\n\nVisitors may park free of charge for two hours.",
}


def library_of(names, folder):
    parsed = {name: parse_document(DOCUMENTS[name].encode(), name) for name in names}
    return MemoryLibrary(parsed, folder, "zh", superseded=["旧借阅.md"])


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return library_of(list(DOCUMENTS)[:-1], tmp_path_factory.mktemp("index"))


@pytest.fixture
def ask(library):
    return lambda question, **more: load_bot("zh").answer(question, library, **more)


@pytest.fixture
def rash(library):
    """It shows its best hit however unsure it is, unless a rule forbids that."""
    return lambda question, bank=None: Interpreter(ZH, EN, library, bank, least=0).answer(question)


def test_the_row_that_the_question_names_is_shown(ask):
    assert ask("What is the ticket price for students?").answer.endswith("20元")


@pytest.mark.parametrize("who", ["", " for pensioners", " if I am not a student"])
def test_no_row_is_shown_for_the_rest(rash, who):
    reply = rash(f"What is the ticket price{who}?")
    assert not any(price in reply.answer for price in ("10元", "20元", "30元"))


@pytest.mark.parametrize(
    ("question", "row", "rival", "expected"),
    [
        ("strength of C30 concrete", "混凝土: C30；强度: 14", "混凝土: C300；强度: 9", True),
        ("validity at age 10", "年龄: 成人；有效期: 10年", "年龄: 儿童；有效期: 5年", False),
        ("fee for a student's passport", "学生 签证: 5元", "教师 护照: 9元", False),
    ],
)
def test_what_singles_a_row_out(question, row, rival, expected):
    assert is_singled_out(row, [rival], gloss(question, ZH, EN), ZH, EN) is expected


def test_an_entry_is_shown_with_its_question_and_only_if_singled_out(rash, tmp_path):
    wordings = {
        "学生办理借书证的押金是多少？": "五十元。",
        "教师办理借书证的押金是多少？": "一百元。",
    }
    bank = MemoryBank(
        [Entry(n, *pair) for n, pair in enumerate(wordings.items(), 1)], tmp_path, "zh"
    )
    reply = rash("How much is the student deposit for a library card?", bank=bank)
    assert reply.answer.endswith("学生办理借书证的押金是多少？\n五十元。")
    assert rash("How much is the library card deposit?", bank=bank).entry is None


def test_a_superseded_passage_is_not_shown(ask):
    assert "三十日" in ask("How long is the loan period for borrowing books?").answer


def test_a_city_rules_out_the_regulations_of_other_provinces(rash):
    asked = "How long is a dog registration certificate valid in {}?"
    assert "三年" in rash(asked.format("Jiangmen")).answer
    assert "五年" in rash(asked.format("Shaoxing")).answer
    assert "养犬" not in rash(asked.format("Luoyang")).answer


def test_a_follow_up_changes_the_place(ask):
    first = "How long is a dog registration certificate valid in Guangdong?"
    assert "三年" in ask(first).answer
    reply = ask("What about Zhejiang?", previous=first)
    assert ("五年" in reply.answer, "Zhejiang" in reply.understood) == (True, True)


@pytest.mark.parametrize("new", ["magazines", "zithers"])
def test_a_follow_up_does_not_get_the_last_answer_again(ask, new):
    first = "How long is the loan period for borrowing books?"
    assert not ask(f"What about {new}?", previous=first).answered


def test_a_follow_up_loads_no_english_model(ask, monkeypatch):
    loaded = set()
    monkeypatch.setattr(encoder, "load_model", lambda spec: loaded.add(spec) or load_model(spec))
    ask("What about teachers?", previous="What is the ticket price for children?")
    assert loaded == {model_spec(ZH, "encoder")}


def test_passages_are_read_only_where_there_is_english_text(ask, tmp_path):
    question = "How long may visitors park free of charge?"
    assert list(ask(question).trace.steps) == ["across"]
    reply = load_bot("zh").answer(question, library_of(DOCUMENTS, tmp_path))
    assert "documents" in reply.trace.steps
    assert reply.answer.isascii()
    assert "two hours" in reply.answer
