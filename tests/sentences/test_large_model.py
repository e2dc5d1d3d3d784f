import pytest

from wenqu.answering.bot import Bot
from wenqu.questions.drafter import Drafter
from wenqu.sentences.llm import LargeModel, configured_model

QUESTION = "渡船船员证书的有效期是多久？"


@pytest.fixture
def reply(pack, library, endpoint):
    def answer(seconds=30):
        model = LargeModel(endpoint.url, "small", "secret", seconds)
        return Bot(pack, model).answer(QUESTION, library)

    return answer


def test_it_is_off_until_an_address_is_given(monkeypatch):
    monkeypatch.delenv("WENQU_LLM_URL", raising=False)
    assert configured_model.__wrapped__() is None
    monkeypatch.setenv("WENQU_LLM_URL", "http://127.0.0.1:9/v1")
    assert configured_model.__wrapped__().url == "http://127.0.0.1:9/v1"


def test_its_sentence_is_used_if_it_passes_the_check(reply, endpoint):
    endpoint.says = "渡船船员证书，有效期是五年。"
    said = reply()
    assert (said.answer, said.trace.wording) == (endpoint.says, "llm")
    ((path, key, body),) = endpoint.asked
    assert (path, key, body["model"]) == ("/v1/chat/completions", "Bearer secret", "small")
    assert QUESTION in body["messages"][1]["content"]


@pytest.mark.parametrize(
    "trouble",
    [
        {"says": "渡船船员证书的有效期为五年以上。"},
        {"says": "渡船船员证书的有效期为五年，到期请登录网站缴费。"},
        {"says": None},
        {"status": 500},
        {"raw": b"<html>"},
        {"raw": b'{"choices": []}'},
    ],
)
def test_the_built_in_answer_is_used_if_it_is_wrong_or_broken(reply, endpoint, ask, trouble):
    vars(endpoint).update(trouble)
    assert reply().answer == ask(QUESTION).answer


def test_one_that_is_slow_is_left_alone_for_a_while(endpoint):
    endpoint.says, endpoint.delay = "好", 3
    model = LargeModel(endpoint.url, "small", seconds=0.2)
    assert model.complete("", "") == ""
    endpoint.delay, model.seconds = 0, 30
    assert model.complete("", "") == ""


def test_one_that_is_down_is_no_error(endpoint):
    endpoint.shutdown()
    endpoint.server_close()
    assert LargeModel(endpoint.url, "small").complete("", "") == ""


@pytest.mark.parametrize(
    ("question", "is_used"),
    [("自行车棚的净高至少要有多高？", True), ("木星有多少颗卫星？", False)],
)
def test_its_questions_must_lead_back_to_their_evidence(pack, library, endpoint, question, is_used):
    endpoint.says = question
    sources = [source for source in library.all if source.passage.clause == "3.1.1"]
    drafts = Drafter(pack, LargeModel(endpoint.url, "small", seconds=30)).checked(sources, library)
    assert (drafts[0].question == question) is is_used
