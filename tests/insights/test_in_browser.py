from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>借期多久？"


def test_from_the_dashboard_to_a_corrected_answer(domain, editor, log, live_server, page):
    log(HOSTILE, outcome="declined")
    session = editor.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(f"{live_server.url}/d/library/logs/dashboard/")
    for _ in ("dashboard", "log"):
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        page.get_by_role("link", name=HOSTILE).last.click()
        page.wait_for_load_state()
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    page.get_by_label("The right answer").fill("三十日。")
    page.get_by_role("button", name="Publish this answer").click()
    expect(page.get_by_role("status")).to_contain_text("Published")

    page.goto(f"{live_server.url}/d/library/checks/")
    page.get_by_role("button", name="Run now").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Run now")).to_be_visible()
    assert domain.jobs.get().state == "cancelled"
    assert page.locator("main img").count() == 0
