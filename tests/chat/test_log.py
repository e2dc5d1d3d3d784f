import json

from apps.chat.models import Exchange
from tests.samples import LOAN_ANSWER, LOAN_QUESTION


def test_an_exchange_keeps_its_evidence_after_the_document_goes(document, editor, post):
    reply = post(editor, LOAN_QUESTION).json()
    editor.post(f"{document.get_absolute_url()}delete/")
    logged = Exchange.objects.get()
    assert (logged.question, logged.outcome, logged.channel) == (LOAN_QUESTION, "answered", "api")
    assert LOAN_ANSWER in logged.reply["citations"][0]["text"]
    assert round(logged.confidence, 3) == reply["confidence"]
    assert logged.user == editor.user


def test_personal_numbers_are_masked_in_question_and_evidence(
    domain, add_document, anonymous, post
):
    add_document(domain, "联系.md", "第一条 图书馆的值班电话是13912345678。")
    reply = post(anonymous, "我的身份证11010519491231002X，护照E12345678，值班电话是多少？")
    assert "13912345678" in reply.text
    stored = json.dumps(Exchange.objects.values().get(), default=str, ensure_ascii=False)
    assert "值班电话是***********" in stored
    for secret in ("19491231", "E12345678", "13912345678", reply.json()["conversation"]):
        assert secret not in stored
