import pytest
from playwright.sync_api import expect

from tests.graph.facts import CSV
from tests.samples import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_editor_imports_walks_the_picture_and_pins_a_template(page, live_server, editor, work):
    page.goto(f"{live_server.url}/d/library/graph/sources/")
    page.fill("[name=username]", "editor")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    file = {"name": "facts.csv", "mimeType": "text/csv", "buffer": CSV.encode()}
    page.set_input_files("#files", file)
    page.get_by_role("button", name="Import the files").click()
    expect(page.locator("#jobs")).to_contain_text("facts.csv")
    work()
    expect(page.locator("#sources")).to_contain_text("facts.csv")

    page.get_by_role("link", name="Entities").click()
    page.get_by_role("link", name="南溟大学").click()
    page.locator("svg a", has_text="林望海").click()
    expect(page.locator("h1")).to_have_text("林望海")

    page.get_by_role("link", name="Question templates").click()
    page.get_by_role("link", name="籍贯").click()
    page.get_by_role("button", name="Pin", exact=True).first.click()
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
