"""Through the official SDK's client."""

import asyncio
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from apps.channels.mcp_server import Tools, build_server
from apps.chat.models import Exchange
from tests.channels.samples import HOURS_ANSWER, HOURS_QUESTION
from tests.installation import MANAGE, PATIENCE
from tests.samples import LOAN_ANSWER, LOAN_QUESTION

SET_UP = """
from apps.accounts.models import User
from apps.domains.rights import Right
from apps.keys.actions import issue_key
from apps.domains.models import Domain
Domain.objects.create(name="Open", slug="open", is_public=True)
admin = User.objects.create_superuser("admin")
print(issue_key(Domain.objects.get(slug="staff"), admin, "a test", Right.ASK))
"""


def call(server, *calls):
    """Each call's structured result, or the text of its error."""

    async def talk():
        async with Client(server) as client:
            tools = {tool.name for tool in (await client.list_tools()).tools}
            assert tools == {"ask", "search", "list_domains"}
            return [await client.call_tool(name, arguments) for name, arguments in calls]

    # Playwright may have an event loop running on this thread.
    with ThreadPoolExecutor() as pool:
        results = pool.submit(asyncio.run, talk()).result()
    return [r.content[0].text if r.is_error else r.structured_content for r in results]


def slugs(listed):
    return [domain["slug"] for domain in listed["domains"]]


@pytest.mark.django_db(transaction=True)
def test_asking_and_searching(domain, private_domain, add_document):
    add_document(domain)
    reply, found, empty, many, hidden = call(
        build_server(Tools(over_http=False, only=[domain.pk])),
        ("ask", {"question": LOAN_QUESTION}),
        ("search", {"query": "遗失图书", "domain": "library", "limit": 2}),
        ("ask", {"question": " "}),
        ("search", {"query": "图书", "limit": 500}),
        ("search", {"query": "图书", "domain": "staff"}),
    )
    assert LOAN_ANSWER in reply["answer"]
    assert Exchange.objects.get().channel == "mcp"
    assert (len(found["passages"]), found["passages"][0]["clause"]) == (2, "第四条")
    assert "Please type a question." in empty
    assert "limit" in many
    assert hidden.endswith("Name one of these domains: library.")


@pytest.mark.process
def test_the_command_serves_stdio_and_http(installation):
    sheet = installation.folder / "faq.csv"
    sheet.write_text(f'问题,答案\n{HOURS_QUESTION},"{HOURS_ANSWER}"\n', encoding="utf-8")
    assert installation.run("ingest", "staff", sheet).returncode == 0
    key = installation.run("shell", "--verbosity=0", "-c", SET_UP).stdout.strip()
    calls = ("list_domains", {}), ("ask", {"question": HOURS_QUESTION, "domain": "staff"})

    local = StdioServerParameters(command=MANAGE[0], args=[MANAGE[1], "mcp"], env=installation.env)
    listed, reply = call(local, *calls)
    assert (slugs(listed), reply["answer"]) == (["staff", "open"], HOURS_ANSWER)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, env = f"http://127.0.0.1:{port}/mcp", installation.env | {"WENQU_ASK_RATE": "1/hour"}

    def bearing(secret):
        http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {secret}"}, timeout=PATIENCE)
        return streamable_http_client(url, http_client=http)

    with subprocess.Popen([*MANAGE, "mcp", "--http", f"--port={port}"], env=env) as server:
        try:
            wait_for(server, port)
            listed, refusal, _, again = call(url, *calls, *[("ask", {"question": "？"})] * 2)
            assert (slugs(listed), "staff" in refusal) == (["open"], False)
            assert "Too many questions" in again
            assert call(bearing(key), *calls)[1]["answer"] == HOURS_ANSWER
            assert "The key is wrong" in call(bearing(key + "x"), calls[0])[0]
            foreign = httpx2.post(url, json={}, headers={"Origin": "https://elsewhere.example"})
            assert foreign.status_code == 403
        finally:
            server.kill()


def wait_for(server, port):
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    pytest.fail("The server stopped.")
