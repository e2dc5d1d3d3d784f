"""The widget in a page of another site: 127.0.0.1, while Wenqu is on localhost."""

import pytest
from playwright.sync_api import expect

from apps.channels.actions import configure
from apps.chat.models import Exchange
from tests.channels.samples import CONTACT, HOSTILE, HOURS_QUESTION
from tests.web_server import serving

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def host(live_server):
    """Its own policy allows Wenqu's script and frame, and no inline style."""
    wenqu = live_server.url
    pages = {
        "/": f'<script src="{wenqu}/d/library/widget.js" async></script>',
        "/zh": f'<script src="{wenqu}/d/library/widget.js" data-lang="zh-hans"></script>',
        "/bare": f'<iframe src="{wenqu}/d/library/widget/"></iframe>',
    }

    policy = f"default-src 'self'; script-src {wenqu}; frame-src {wenqu}"
    headers = {"Content-Type": "text/html", "Content-Security-Policy": policy}
    with serving() as site:
        for path, tag in pages.items():
            site.pages[path] = 200, headers, f"<!doctype html>{tag}<h1>City</h1>".encode()
        yield site.url


def open_chat(page, address):
    page.goto(address)
    page.locator("wenqu-widget button").click()
    chat = page.frame_locator("wenqu-widget iframe")
    page.locator("wenqu-widget iframe").element_handle().content_frame().wait_for_url("**/widget/*")
    return chat


def test_a_visitor_asks_rates_and_erases_without_a_cookie(page, host, domain, presence, entry):
    configure(domain, {"origins": host, "colour": "#aa0000"})
    domain.examples = HOURS_QUESTION
    domain.save()
    responses = []
    page.on("response", lambda response: responses.append(response))
    chat = open_chat(page, host)
    expect(chat.locator("header")).to_have_css("background-color", "rgb(170, 0, 0)")
    expect(chat.locator(".greeting")).to_contain_text("欢迎提问")
    chat.get_by_role("button", name=HOURS_QUESTION).click()
    expect(chat.locator(".answer")).to_contain_text("九点开门")
    expect(chat.locator(".hand-over")).to_be_hidden()
    chat.get_by_role("button", name="Not helpful").click()
    expect(chat.locator(".hand-over")).to_be_visible()
    expect(chat.locator(".hand-over")).to_contain_text(CONTACT)
    chat.locator("#question").fill("谢谢")
    chat.locator("#question").press("Enter")
    expect(chat.locator(".answer")).to_have_count(2)
    expect(chat.locator(".answer").last).to_be_in_viewport()
    log = Exchange.objects.order_by("created_at")
    assert list(log.values_list("channel", "rating")) == [("widget", "down"), ("widget", "")]
    assert len({exchange.conversation_digest for exchange in log}) == 1
    assert not any(response.header_value("set-cookie") for response in responses)
    assert not page.context.cookies()

    chat.locator("#question").press("Escape")
    expect(page.locator("wenqu-widget iframe")).to_be_hidden()
    expect(page.get_by_role("button", name="小图")).to_be_focused()
    page.keyboard.press("Enter")
    chat.get_by_role("button", name="Erase this conversation").click()
    expect(chat.locator(".answer")).to_have_count(0)
    assert not Exchange.objects.exists()


def test_on_a_phone_in_chinese_with_hostile_settings(page, host, domain):
    configure(domain, {"origins": host} | dict.fromkeys(["name", "greeting", "contact"], HOSTILE))
    page.set_viewport_size({"width": 340, "height": 640})
    chat = open_chat(page, f"{host}/zh")
    for text in (page.locator("wenqu-widget button"), chat.locator("h1"), chat.locator(".reply")):
        expect(text).to_have_text(HOSTILE)
    assert page.locator("wenqu-widget iframe").bounding_box()["width"] == 340
    chat.locator("#question").fill("？")
    chat.get_by_role("button", name="发送").click()
    expect(chat.locator(".problem")).to_contain_text("请")
    chat.locator("#close").click()
    expect(page.locator("wenqu-widget iframe")).to_be_hidden()


def test_a_site_that_is_not_listed_cannot_show_it(browser, host, domain):
    configure(domain, {"origins": "https://www.example.org"})
    with browser.new_context() as context:
        page = context.new_page()
        with page.expect_console_message(lambda line: "may show this widget" in line.text):
            page.goto(host)
        assert page.locator("wenqu-widget").count() == 0
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            page.goto(f"{host}/bare")
