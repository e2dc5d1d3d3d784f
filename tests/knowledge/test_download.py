import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.urls import reverse

from apps.jobs.models import Job
from apps.knowledge.actions import download
from apps.knowledge.models import ConceptNetFact

PAGE = reverse("conceptnet")


@pytest.fixture
def mirror(dump, monkeypatch):
    """A server on loopback, whose small dump stands for the official one."""
    monkeypatch.setattr(download, "DUMP_BYTES", len(dump))
    monkeypatch.setattr(download, "DUMP_SHA256", hashlib.sha256(dump).hexdigest())
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    bodies = {"/dump": dump, "/altered": dump[::-1], "/short": dump[:50], "/unsized": dump * 9}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in bodies else 404)
            if self.path != "/unsized":
                self.send_header("Content-Length", str(len(dump)))
            self.end_headers()
            self.wfile.write(bodies.get(self.path, b""))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_an_admin_loads_the_dump(admin, mirror, work):
    for _ in range(2):
        admin.post(PAGE, {"url": f"{mirror}/dump"})
    assert Job.objects.count() == 1
    assert "<progress" in admin.get(PAGE).text
    work()
    assert "Facts loaded: 3" in admin.get(PAGE).text
    assert Job.objects.get().message == "Facts read: 4. New: 3."


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("altered", "not the ConceptNet 5.7 dump"),
        ("unsized", "not the ConceptNet 5.7 dump"),
        ("short", "ended early"),
        ("missing", "failed (Not Found)"),
    ],
)
def test_nothing_is_loaded_from_a_bad_download(admin, mirror, work, path, message):
    admin.post(PAGE, {"url": f"{mirror}/{path}"})
    work()
    assert message in admin.get(PAGE).text
    assert not ConceptNetFact.objects.exists()


def test_a_cancelled_download_loads_nothing(admin, mirror, work):
    admin.post(PAGE, {"url": f"{mirror}/dump"})
    admin.post(reverse("conceptnet-cancel"))
    work()
    assert Job.objects.get().state == Job.State.CANCELLED
    assert not ConceptNetFact.objects.exists()


def test_only_web_addresses_are_taken(admin, tmp_path):
    assert "Enter a valid URL" in admin.post(PAGE, {"url": tmp_path.as_uri()}).text
    assert not Job.objects.exists()


@pytest.mark.parametrize("url", [PAGE, reverse("conceptnet-cancel")])
def test_only_admins_may(editor, outsider, anonymous, mirror, url):
    codes = [c.post(url, {"url": mirror}).status_code for c in (editor, outsider, anonymous)]
    assert codes == [403, 403, 302]
    assert not Job.objects.exists()


def test_anyone_can_read_the_credit(anonymous):
    assert "CC BY-SA 4.0" in anonymous.get(reverse("conceptnet-credit")).text
