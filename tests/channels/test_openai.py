"""Through the official client, against a running site."""

import openai
import pytest

from apps.chat.models import Exchange
from tests.channels.samples import CONTACT, HOURS_ANSWER, HOURS_QUESTION
from tests.samples import LOAN_ANSWER, LOAN_QUESTION, PARKING_QUESTION, PARKING_RULES, UNANSWERABLE
from wenqu.conversation.history import last_question
from wenqu.packs import Pack


@pytest.fixture
def connect(live_server):
    return lambda key="none": openai.OpenAI(
        base_url=f"{live_server.url}/v1", api_key=key, max_retries=0
    )


def complete(client, *said, model="library", **more):
    roles = ["user", "assistant"] * len(said)
    messages = [{"role": role, "content": text} for role, text in zip(roles, said, strict=False)]
    system = {"role": "system", "content": "You are a pirate."}
    return client.chat.completions.create(model=model, messages=[system, *messages], **more)


def test_a_public_domain_answers_with_its_source_and_needs_no_key(connect, domain, add_document):
    add_document(domain)
    completion = complete(connect(), [{"type": "text", "text": LOAN_QUESTION}], temperature=0.7)
    openai.types.chat.ChatCompletion.model_validate(completion.to_dict())
    answer, source = completion.choices[0].message.content.split("\n\n")
    assert LOAN_ANSWER in answer
    assert source == "Source: 青川市图书馆借阅规则 第三条"
    assert completion.wenqu["citations"][0]["clause"] == "第三条"
    assert Exchange.objects.get().channel == "openai"


def test_a_stream_adds_up_to_the_same_answer(connect, entry):
    whole = complete(connect(), HOURS_QUESTION).choices[0].message.content
    options = {"stream_options": {"include_usage": True}, "stream": True}
    accept = {"Accept": "text/event-stream"}
    *chunks, last = complete(connect(), HOURS_QUESTION, extra_headers=accept, **options)
    assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == whole
    assert whole.startswith(HOURS_ANSWER)
    assert [chunk.choices[0].finish_reason for chunk in chunks[-2:]] == [None, "stop"]
    assert (last.choices, last.usage.completion_tokens) == ([], len(whole))
    asked = [{"role": "user", "content": HOURS_QUESTION}]
    with connect().chat.completions.stream(model="library", messages=asked) as stream:
        assert stream.get_final_completion().choices[0].message.content == whole


def test_earlier_messages_give_a_follow_up_its_context(connect, domain, add_document):
    add_document(domain, "停车.md", PARKING_RULES + "\n第三条 大型汽车的停车费为每小时十元。\n")
    said = (PARKING_QUESTION, "五元。", "谢谢", "不客气。", "那大型汽车呢？")
    completion = complete(connect(), *said)
    assert "十元" in completion.wenqu["answer"]
    assert "大型汽车的停车费" in completion.wenqu["understood"]


def test_a_chain_of_follow_ups_keeps_its_topic():
    said = [PARKING_QUESTION, "长" * 400, "那大型汽车呢？", "你好"]
    assert last_question(said, Pack("zh")).startswith("大型汽车的停车费")


def test_declining_offers_a_person(connect, presence):
    assert complete(connect(), UNANSWERABLE).choices[0].message.content.endswith(CONTACT)


def test_a_key_opens_its_own_domain_and_no_other(connect, entry, key, editor, other_domain):
    other_domain.memberships.create(user=editor.user, role="editor")
    assert [model.id for model in connect().models.list()] == ["library"]
    assert [model.id for model in connect(key).models.list()] == ["library", "staff"]
    assert connect(key).models.retrieve("staff").name == "Staff handbook"
    assert complete(connect(key), HOURS_QUESTION, model="staff").wenqu["answered"]
    assert Exchange.objects.get().user == editor.user
    editor.user.memberships.filter(domain__slug="staff").delete()
    refusals = set()
    for secret, model in [("none", "staff"), (key, "staff"), (key, "harbour"), (key, "nothing")]:
        with pytest.raises(openai.NotFoundError) as refusal:
            complete(connect(secret), HOURS_QUESTION, model=model)
        refusals.add((refusal.value.code, refusal.value.message))
    assert [code for code, _message in refusals] == ["model_not_found"]
    with pytest.raises(openai.AuthenticationError):
        connect(key + "x").models.list()


def test_bad_requests_name_their_parameter(connect, domain):
    cases = [
        (["长" * 301], {}, "messages"),
        ([None], {}, "messages"),
        ([[{"type": "text", "text": 3}]], {}, "messages"),
        ([HOURS_QUESTION, "九点。"], {}, "messages"),
        ([HOURS_QUESTION], {"n": 2}, "n"),
    ]
    for said, more, parameter in cases:
        with pytest.raises(openai.BadRequestError) as refusal:
            complete(connect(), *said, **more)
        assert refusal.value.param == parameter


def test_anonymous_callers_share_the_sites_allowance(connect, entry, key, anonymous, one_a_minute):
    anonymous.post("/d/library/", {"question": "？"})
    with pytest.raises(openai.RateLimitError) as refusal:
        complete(connect(), HOURS_QUESTION)
    assert int(refusal.value.response.headers["Retry-After"]) > 0
    assert complete(connect(key), HOURS_QUESTION, model="staff").wenqu["answered"]


def test_labels_are_in_the_askers_language(connect, presence, domain, settings):
    settings.LANGUAGE_CODE = "zh-hans"

    def said(question):
        return complete(connect(), question).choices[0].message.content

    english = "How many moons does Jupiter have?"
    assert "To reach a person" not in said(UNANSWERABLE)
    assert said(english).endswith(f"To reach a person: {CONTACT}")
