import pytest
from playwright.sync_api import expect

from tests.samples import LOAN_ANSWER, LOAN_QUESTION

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def chat(page, live_server, domain):
    domain.examples = LOAN_QUESTION
    domain.save()
    page.goto(f"{live_server.url}/d/library/")
    return page


def send(page, question):
    page.fill("#question", question)
    page.press("#question", "Enter")


def test_on_a_phone_an_example_is_answered_in_view(chat, document):
    chat.set_viewport_size({"width": 340, "height": 640})
    chat.fill("#question", "half typed")
    chat.get_by_role("button", name=LOAN_QUESTION).click()
    expect(chat.locator(".answer")).to_contain_text(LOAN_ANSWER)
    expect(chat.locator(".answer")).to_be_in_viewport()
    expect(chat.locator("#question")).to_be_in_viewport()
    expect(chat.locator("#question")).to_have_value("half typed")
    expect(chat.locator(".waiting")).to_have_count(0)
    assert chat.evaluate("document.documentElement.scrollWidth") <= 340


def test_enter_does_not_send_while_an_input_method_composes(chat):
    press = """(input, how) => input.dispatchEvent(
        new KeyboardEvent("keydown", {key: "Enter", cancelable: true, ...how}))"""
    goes_ahead = [
        chat.locator("#question").evaluate(press, how)
        for how in ({"isComposing": True}, {"keyCode": 229}, {"keyCode": 13})
    ]
    assert goes_ahead == [False, False, True]


def test_a_refused_question_is_explained_and_handed_back(chat):
    send(chat, "问" * 301)
    expect(chat.locator("#log")).to_contain_text("at most 300")
    expect(chat.locator("#question")).to_have_value("问" * 301)
    expect(chat.locator("#trouble")).to_be_hidden()


def test_a_lost_connection_is_reported_and_loses_nothing(chat):
    chat.context.set_offline(True)
    send(chat, LOAN_QUESTION)
    expect(chat.locator("#trouble")).to_be_visible()
    expect(chat.locator("#question")).to_have_value(LOAN_QUESTION)
    expect(chat.locator(".waiting")).to_have_count(0)


def test_the_language_can_be_switched(chat):
    chat.get_by_role("button", name="中文").click()
    expect(chat.get_by_role("button", name="发送")).to_be_visible()


def test_the_api_reference_draws_from_this_site_alone(chat, live_server):
    fetched = []
    chat.on("request", lambda request: fetched.append(request.url))
    chat.goto(f"{live_server.url}/api/v1/docs")
    chat.get_by_text("/api/v1/domains/{slug}/ask").click()
    expect(chat.get_by_text("Try it out")).to_be_visible()
    assert all(url.startswith(live_server.url) for url in fetched)
