import re

import pytest

from apps.chat.models import Exchange
from tests.responses import HTMX
from tests.samples import LOAN_ANSWER, LOAN_QUESTION, UNANSWERABLE

URL = "/d/library/"


def ask(client, question, url=URL):
    return client.post(url, {"question": question}, headers=HTMX)


def test_everyone_gets_a_cited_answer_from_a_public_domain(document, editor, outsider, anonymous):
    for client in (editor, outsider, anonymous):
        text = ask(client, LOAN_QUESTION).text
        assert LOAN_ANSWER in re.search("<mark>(.*?)</mark>", text)[1]
        assert "青川市图书馆借阅规则" in text
        link = re.search(r'href="(.*?/passages/\d+/)"', text)[1]
        assert LOAN_ANSWER in client.get(link, follow=True).text


def test_only_members_ask_a_private_one(private_domain, add_document, reader, outsider, anonymous):
    add_document(private_domain)
    assert LOAN_ANSWER in ask(reader, LOAN_QUESTION, "/d/staff/").text
    assert ask(outsider, LOAN_QUESTION, "/d/staff/").status_code == 404
    assert ask(anonymous, LOAN_QUESTION, "/d/staff/").status_code == 404
    assert Exchange.objects.count() == 1


def test_without_scripts_the_whole_page_answers(document, anonymous):
    text = anonymous.post(URL, {"question": LOAN_QUESTION}).text
    assert 'id="ask-form"' in text
    assert "<mark>" in text


def test_declining_offers_the_nearest_passages(document, anonymous):
    text = ask(anonymous, UNANSWERABLE).text
    assert "Nearest passages" in text
    assert "<mark>" not in text


@pytest.mark.parametrize(
    ("question", "reason"),
    [("", "type a question"), ("问" * 301, "at most 300"), ("？？？", "in words")],
    ids=["empty", "long", "wordless"],
)
def test_what_is_no_question_is_explained(domain, anonymous, question, reason):
    response = ask(anonymous, question)
    assert response.status_code == 400
    assert reason in response.text
    assert not Exchange.objects.exists()


def test_an_empty_domain_tells_its_editor_what_to_do(editor, anonymous):
    assert "no documents yet" in editor.get(URL).text
    assert "no documents yet" not in anonymous.get(URL).text
