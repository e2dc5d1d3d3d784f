import pytest
from playwright.sync_api import expect


@pytest.fixture
def visit(live_server, page, editor):
    session = editor.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    return lambda path: page.goto(f"{live_server.url}/d/library/{path}")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#review")).to_have_attribute("aria-busy", "false")


def statuses(domain):
    return "".join(
        status[0] for status in domain.entries.order_by("pk").values_list("status", flat=True)
    )


def test_reviewing_by_keyboard(domain, add_draft, page, visit):
    for n in range(5):
        add_draft(f"{n}号楼的书能借多久？")
    visit("bank/")
    expect(page.locator(".current mark")).to_have_text("三十日")
    press(page, "a", "r", "a", "u")
    assert statuses(domain) == "prddd"
    press(page, "e", "a", "r", "Control+Enter")
    assert domain.entries.published().filter(question="2号楼的书能借多久？ar").exists()
    press(page, "e", "a", "Escape", "x", "j", "x", "r")
    assert statuses(domain) == "prprr"
    expect(page.locator("[data-count=rejected]")).to_have_text("3")
    press(page, "u", "u")
    assert statuses(domain) == "prddd"
    assert not domain.entries.filter(question__contains="a").exists()


def test_another_editors_change_is_shown_and_not_overwritten(
    domain, add_draft, change, page, visit
):
    entry = add_draft()
    visit("bank/")
    change(entry, answer="对方的答案。")
    press(page, "a")
    expect(page.locator(".entry")).to_contain_text("对方的答案。")
    expect(page.get_by_role("alert").first).to_contain_text("not saved")
    assert statuses(domain) == "d"
    press(page, "a")
    assert statuses(domain) == "p"


def test_the_next_page_skips_nothing(add_draft, page, visit):
    for n in range(103):
        add_draft(f"{n}号楼的书能借多久？")
    visit("bank/")
    press(page, "a", "r")
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".entry h2")).to_have_text(
        [f"{n}号楼的书能借多久？" for n in (100, 101, 102)]
    )


def test_from_the_inbox_to_a_suggested_answer(reply_to, page, visit):
    reply_to("有没有寄存柜？")
    visit("inbox/")
    page.locator(".group summary").click()
    page.locator("[name=answer]").fill("有，在一楼。")
    page.get_by_role("button", name="Publish this answer").click()
    expect(page.locator(".notice.success")).to_contain_text("now has an answer")
    visit("")
    page.get_by_role("combobox").fill("寄存")
    expect(page.get_by_role("option")).to_have_text(["有没有寄存柜？"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("有，在一楼。")
