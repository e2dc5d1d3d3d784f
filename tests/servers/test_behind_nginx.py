"""The nginx configuration that is shipped, with TLS and under a sub-path."""

import re
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import lxml.html

from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION
from tests.servers.conftest import EVERYTHING
from tests.servers.programs import free_port
from tests.servers.visitor import Visitor, eventually

SHIPPED = Path(__file__).parents[2] / "deploy" / "nginx.conf"
PRODUCTION = {"WENQU_PATH": "/ask", "WENQU_PROXIES": "1", "WENQU_HTTPS": "1"}
FOLLOWED = "//@href | //@src | //@hx-get"
SUBMITTED = "//@action | //@formaction | //@hx-post"


@contextmanager
def nginx(program, folder, site):
    certify = (
        "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test"
    )
    command = [program("openssl"), *certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    port, shipped = free_port(), SHIPPED.read_text().replace("/etc/ssl/wenqu", str(folder))
    own = shipped.replace(":8000", f":{site.port}").replace(" 443 ", f" 127.0.0.1:{port} ")
    spools = "".join(
        f"{kind}_temp_path {folder}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {spools}\n{own} }}"
    )
    command = [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as server:
        try:
            trust = ssl.create_default_context(cafile=folder / "certificate.pem")
            visitor = Visitor(f"https://127.0.0.1:{port}/ask", trust)
            eventually(lambda: server.poll() is not None or _is_up(visitor))
            yield visitor
        finally:
            server.terminate()


def _is_up(visitor):
    with suppress(OSError):
        return visitor.request("GET", "/livez").status == 200
    return False


def crawl(visitor):
    """One address of each shape that the pages lead to, with its status."""
    waiting, seen = ["/"], {}
    for path in waiting:
        if (shape := re.sub(r"\d+|\?.*", "", path)) in seen:
            continue
        response = visitor.request("GET", path)
        seen[shape] = response.status
        if "text/html" in response.headers.get("Content-Type", "") and response.text.strip():
            page = lxml.html.fromstring(response.text)
            for link in page.xpath(f"{FOLLOWED} | {SUBMITTED}"):
                assert not link.startswith("/") or link.startswith("/ask/"), (path, link)
            targets = (urldefrag(urljoin(visitor.url + path, a)).url for a in page.xpath(FOLLOWED))
            waiting += [t.removeprefix(visitor.url) for t in targets if t.startswith(visitor.url)]
    return seen


def test_the_whole_site_works_there(install, program, tmp_path):
    program("nginx")
    with (
        install(**PRODUCTION) as installation,
        installation.start(*EVERYTHING) as site,
        nginx(program, tmp_path, site) as admin,
    ):
        domain = admin.become_admin(site).new_domain()
        domain.add("借阅.md", LENDING_RULES)
        assert LOAN_ANSWER in domain.answer(LOAN_QUESTION)
        statuses = crawl(admin)
        assert statuses["/static/site.css"] == 200
        assert len(statuses) > 20
        assert {path: code for path, code in statuses.items() if code >= 500 or code == 404} == {}
        assert {(cookie.path, cookie.secure) for cookie in admin.cookies} == {("/ask/", True)}
        assert "max-age" in admin.request("GET", "/").headers["Strict-Transport-Security"]
        # A proxy may also take the sub-path off.
        assert Visitor(site.url).request("GET", "/healthz").status == 200
        assert installation.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
