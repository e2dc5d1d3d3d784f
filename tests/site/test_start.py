"""The whole product as a newcomer meets it: real processes, a real worker and a real browser."""

import json
import socket
import stat
import tomllib
from urllib.request import Request, urlopen

import psutil
import pytest
from playwright.sync_api import expect

from apps.chat import starters
from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION, PARKING_RULES, PASSWORD

pytestmark = pytest.mark.process


def ask(site, slug, question):
    body = json.dumps({"question": question}).encode()
    url = f"{site.url}/api/v1/domains/{slug}/ask"
    with urlopen(Request(url, body, {"Content-Type": "application/json"})) as response:
        return json.load(response)


def create_admin_and_domain(page, site):
    page.goto(site.next_line().split()[-1])
    page.fill("#id_username", "chief")
    page.fill("#id_password1", PASSWORD)
    page.fill("#id_password2", PASSWORD)
    page.get_by_role("button", name="Create the admin").click()
    page.get_by_role("link", name="New domain").click()
    page.fill("#id_name", "图书馆")
    page.get_by_role("button", name="Create").click()


def upload(page, files):
    page.wait_for_load_state()
    chosen = [{"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in files.items()]
    page.set_input_files("#files", chosen)


def stop(site):
    family = psutil.Process(site.process.pid).children(recursive=True)
    assert site.press_ctrl_c() == 0
    _, alive = psutil.wait_procs(family, timeout=30)
    assert not [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]
    assert "Traceback" not in site.log.read_text()


@pytest.mark.database
def test_from_first_start_to_a_cited_answer_and_ctrl_c(page, installation):
    with installation.start() as site:
        create_admin_and_domain(page, site)
        upload(page, {"借阅规则.md": LENDING_RULES, "空白.txt": " "})
        expect(page.locator("#documents")).to_contain_text("借阅规则.md")
        expect(page.locator("#jobs")).to_contain_text("The file has no text")

        page.get_by_role("link", name="Ask", exact=True).click()
        page.wait_for_load_state()
        page.fill("#question", LOAN_QUESTION)
        page.press("#question", "Enter")
        expect(page.locator(".citation mark")).to_contain_text(LOAN_ANSWER)
        expect(page.locator(".citation summary")).to_contain_text("第三条")
        page.get_by_role("button", name="Helpful", exact=True).click()
        expect(page.locator(".rating")).to_contain_text("Thank you")
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Read it in the document").click()
        expect(opened.value.locator("li:target")).to_contain_text(LOAN_ANSWER)

        site.workers()[0].kill()
        page.get_by_role("link", name="Documents", exact=True).click()
        upload(page, {"停车.md": PARKING_RULES})
        expect(page.locator("#documents")).to_contain_text("停车.md")
        stop(site)


def test_the_starters_answer_at_once_and_the_key_is_kept(installation):
    listed = tomllib.loads((starters.FOLDER / "domains.toml").read_text("utf-8"))
    domains = {slug: domain for slug, domain in listed.items() if domain["language"] == "zh"}
    with installation.start() as site:
        link = site.next_line().split(str(site.port))[1]
        for slug, domain in domains.items():
            for question in domain["examples"]:
                reply = ask(site, slug, question)
                assert reply["answered"], question
                assert "演示" in reply["citations"][0]["document"]
        stop(site)
    assert stat.S_IMODE((installation.data / "secret-key").stat().st_mode) == 0o600
    with installation.start() as site:
        assert site.next_line().endswith(link)
        site.process.terminate()
        assert site.process.wait() == 0
        socket.create_server(("127.0.0.1", site.port)).close()


def test_a_busy_port_is_named(installation):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = installation.run("start", "--port", port)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert f"Cannot listen on 127.0.0.1:{port}" in line
