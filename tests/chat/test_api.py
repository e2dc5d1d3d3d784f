from base64 import b64encode

import pytest

from apps.chat.serializers import ReplySerializer
from apps.domains.rights import Right
from apps.keys.actions import issue_key
from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION, PASSWORD, UNANSWERABLE

URL = "/api/v1/domains/library/ask"


def test_a_reply_is_cited_and_as_the_schema_says(document, editor, outsider, anonymous, post):
    for client in (editor, outsider, anonymous):
        reply = post(client, LOAN_QUESTION).json()
        assert (reply["outcome"], reply["answered"]) == ("answered", True)
        assert LOAN_ANSWER in reply["short_answer"]
        cited = reply["citations"][0]
        assert (cited["document"], cited["clause"]) == (document.name, "第三条")
        assert set(reply) == set(ReplySerializer().fields)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("圖書的借閱期限是多久？", LOAN_ANSWER),
        ("第四条是什么", "三倍赔偿"),
        ("办理借书证应当提交哪些材料？", "近期照片"),
    ],
    ids=["traditional", "clause", "list"],
)
def test_kinds_of_question(document, anonymous, post, question, expected):
    assert expected in post(anonymous, question).json()["answer"]


def test_declining(document, anonymous, post):
    reply = post(anonymous, UNANSWERABLE).json()
    assert (reply["outcome"], reply["citations"]) == ("declined", [])
    assert 1 <= len(reply["nearest"]) <= 3


def test_two_documents_that_differ_are_both_shown(domain, document, add_document, anonymous, post):
    other = LENDING_RULES.replace("青川市", "白河县").replace(LOAN_ANSWER, "六十日")
    add_document(domain, "白河.md", other)
    reply = post(anonymous, LOAN_QUESTION).json()
    both = reply["answer"] + "".join(other["answer"] for other in reply["alternatives"])
    assert LOAN_ANSWER in both
    assert "六十日" in both


def test_a_deleted_document_is_never_cited(document, editor, post):
    assert post(editor, LOAN_QUESTION).json()["answered"]
    editor.post(f"{document.get_absolute_url()}delete/")
    reply = post(editor, LOAN_QUESTION).json()
    assert (reply["outcome"], reply["citations"], reply["nearest"]) == ("declined", [], [])


def test_a_member_signs_in_with_their_password(reader, outsider, anonymous, post):
    def status(username, password=PASSWORD):
        header = {"Authorization": "Basic " + b64encode(f"{username}:{password}".encode()).decode()}
        return post(anonymous, LOAN_QUESTION, "staff", header).status_code

    assert [status("reader"), status("outsider"), status("reader", "wrong")] == [200, 404, 401]
    assert {status("reader", "wrong") for _ in range(5)} | {status("reader")} == {401}


def test_a_token_asks_its_own_domain_in_its_owners_name(private_domain, editor, anonymous, post):
    def ask(slug, secret):
        return post(anonymous, LOAN_QUESTION, slug, {"Authorization": f"Bearer {secret}"})

    secret = issue_key(private_domain, editor.user, "help desk", Right.ASK)
    assert ask("staff", secret).status_code == 200
    assert private_domain.exchanges.get().user == editor.user
    refused = [ask("library", secret), ask("nobody", secret), ask("staff", "wq_wrong")]
    assert len({(response.status_code, response.text) for response in refused}) == 1
    assert refused[0].status_code == 401
    private_domain.memberships.all().delete()
    assert ask("staff", secret).status_code == 404


def test_a_conversation_keeps_its_id(domain, anonymous, post):
    first = post(anonymous, LOAN_QUESTION).json()["conversation"]
    assert post(anonymous, LOAN_QUESTION, conversation=first).json()["conversation"] == first
    assert post(anonymous, LOAN_QUESTION).json()["conversation"] != first


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ('{"question": " "}', 400, "empty"),
        ('{"question": "%s"}' % ("问" * 301), 400, "too_long"),
        ('{"question": "🙂？"}', 400, "no_words"),
        ('{"question": "a\\u0000"}', 400, "null_characters_not_allowed"),
        ('{"question": "a\\ud800"}', 400, "surrogate_characters_not_allowed"),
        ('{"question": ["a"]}', 400, "invalid"),
        ('{"question": null}', 400, "null"),
        ("{}", 400, "required"),
        ("[]", 400, "invalid"),
        ("null", 400, "null"),
        ("{", 400, "parse_error"),
        ("[" * 100_000, 400, "parse_error"),
        ('{"question": "%s"}' % ("a" * 3_000_000), 413, "too_large"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_odd_input_gets_a_clear_error(domain, anonymous, body, status, code):
    response = anonymous.post(URL, body, content_type="application/json")
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json()["detail"]


def test_only_json_is_posted(domain, anonymous):
    assert anonymous.post(URL, {"question": LOAN_QUESTION}).status_code == 415
    assert anonymous.get(URL).status_code == 405
