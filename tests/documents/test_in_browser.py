import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.django_db(transaction=True)

DROP = """(sizes) => {
    const dataTransfer = new DataTransfer();
    for (const [name, size] of Object.entries(sizes)) {
        dataTransfer.items.add(new File(["a".repeat(size)], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
PRESS_AT_ONCE = """() => new MutationObserver((_, observer) => {
    const button = document.querySelector("[id^=retry-]");
    if (button) {
        observer.disconnect();
        button.click();
    }
}).observe(document.body, {childList: true, subtree: true})"""


@pytest.fixture
def signed_in(page, live_server, editor):
    session = {"name": "sessionid", "value": editor.cookies["sessionid"].value}
    page.context.add_cookies([session | {"url": live_server.url}])
    return page


def test_dropping_files_then_cancelling_and_retrying(
    signed_in, live_server, domain, settings, work
):
    settings.MAX_UPLOAD_BYTES = 2**20
    page, alerts = signed_in, []
    page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.accept()))
    page.goto(f"{live_server.url}/d/library/documents/")
    page.evaluate(DROP, {"small.txt": 20, "huge.txt": 2**20 + 1})
    expect(page.locator(".jobs li")).to_contain_text(["small.txt"])
    assert alerts == ["huge.txt: The file is larger than 1 MB. Split it into parts."]
    page.get_by_role("button", name="Cancel").press("Enter")
    page.get_by_role("button", name="Try again").press("Enter")
    expect(page.locator(".jobs li")).to_contain_text("Waiting")
    work()
    expect(page.locator("#documents")).to_contain_text("small.txt")


def test_a_button_pressed_as_it_appears_keeps_the_page(signed_in, live_server, domain):
    page, address = signed_in, f"{live_server.url}/d/library/documents/"
    page.goto(address)
    page.evaluate(DROP, {"small.txt": 20})
    page.evaluate(PRESS_AT_ONCE)
    with page.expect_request(lambda request: "retry" in request.url) as retried:
        page.get_by_role("button", name="Cancel").click()
    assert not retried.value.is_navigation_request()
    expect(page.locator(".jobs li")).to_contain_text("Waiting")
    assert page.url == address


def test_deleting_asks_first(signed_in, live_server, domain, document):
    page = signed_in
    page.goto(live_server.url + document.get_absolute_url())
    page.get_by_text("Replace, supersede or delete").click()
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Delete").click()
    assert domain.documents.exists()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("status")).to_contain_text("has been deleted")


def test_splitting_a_passage_at_the_cursor(signed_in, live_server, domain, document):
    page = signed_in
    page.goto(live_server.url + document.get_absolute_url())
    page.get_by_role("link", name="Check against the original").click()
    boxes = page.get_by_label("Text of the passage")
    boxes.first.evaluate("box => box.setSelectionRange(13, 13)")
    page.get_by_role("button", name="Split at the cursor").first.click()
    expect(boxes).to_have_count(5)
    expect(boxes.nth(1)).to_have_value("制定本规则。")
