"""Getting the models: from a mirror that breaks off, and on a machine with no network."""

import hashlib
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.installation import MANAGE
from tests.samples import LENDING_RULES, LOAN_ANSWER, LOAN_QUESTION
from tests.servers.conftest import EVERYTHING
from tests.servers.tiny_model import SIZE, tiny_encoder
from wenqu.packs import Pack, languages
from wenqu.runtime.backbone import ModelSpec
from wenqu.runtime.cache import ModelUnavailable, is_prepared, prepared
from wenqu.runtime.model import Model

COMMIT = "a" * 40


class Mirror(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.describe()

    def do_GET(self):
        start, content = self.describe()
        is_cut = self.server.is_cutting and self.path.endswith(".safetensors")
        self.wfile.write(content[start : len(content) // 2 if is_cut else None])

    def describe(self):
        prefix, _, name = self.path.rpartition("/")
        if prefix != f"/someone/tiny/resolve/{COMMIT}":
            self.send_error(404)
            return 0, b""
        content = (self.server.folder / name).read_bytes()
        start = int(re.sub(r"\D", "", self.headers.get("Range", "0")))
        self.send_response(206 if start else 200)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        return start, content

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.folder = tiny_encoder(tmp_path / "tiny", "渡船")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("WENQU_MODELS", str(tmp_path / "models"))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield server
        server.shutdown()


def test_a_download_cut_short_leaves_no_model_and_the_next_try_works(mirror, capfd):
    spec, mirror.is_cutting = ModelSpec("tiny", "someone/tiny", COMMIT), True
    with pytest.raises(ModelUnavailable, match=r"Could not prepare someone/tiny: .*download"):
        prepared(spec)
    assert not is_prepared(spec)
    assert "Traceback" not in capfd.readouterr().err
    mirror.is_cutting = False
    assert Model(prepared(spec)).states([1, 2]).shape == (2, SIZE)


def test_every_backbone_is_pinned_to_a_commit():
    for pack in map(Pack, languages()):
        for role in pack.rules("models"):
            assert re.fullmatch("[0-9a-f]{40}", ModelSpec.of(pack, role).revision)


def counters(site, protocol):
    lines = Path(f"/proc/{site.process.pid}/net/snmp").read_text().splitlines()
    names, values = (line.split()[1:] for line in lines if line.startswith(f"{protocol}:"))
    return dict(zip(names, map(int, values), strict=True))


def test_with_a_bundle_the_site_needs_no_network_and_tries_none(
    install, unshare, program, tmp_path
):
    loopback_only = [*unshare, "--net", "sh", "-c", f'{program("ip")} link set lo up && exec "$@"']
    empty = {"WENQU_MODELS": str(tmp_path / "models"), "HF_HUB_CACHE": str(tmp_path / "hub")}
    bundle, rules = tmp_path / "models.zip", tmp_path / "借阅.md"
    rules.write_text(LENDING_RULES, "utf-8")
    with install() as connected, install(manage=[*loopback_only, "sh", *MANAGE], **empty) as closed:
        connected.output("bundle_models", bundle)
        closed.output("prepare", "--bundle", bundle)
        bundle.unlink()
        closed.output("ingest", "library", rules)
        with closed.start(*EVERYTHING) as site:
            assert LOAN_ANSWER in closed.output("ask", "library", LOAN_QUESTION)
            # A packet for outside finds no route there, and a name's look-up no server.
            assert counters(site, "Ip")["OutNoRoutes"] == counters(site, "Udp")["OutDatagrams"] == 0
    assert not (tmp_path / "hub").exists()


def test_another_versions_bundle_is_refused(install, tmp_path):
    with ZipFile(tmp_path / "old.zip", "w") as bundle:
        bundle.writestr("zh-scorer-0123456789ab/model.onnx", "")
    with install(WENQU_MODELS=str(tmp_path / "models")) as installation:
        result = installation.run("prepare", "--bundle", tmp_path / "old.zip")
    [line] = result.stderr.splitlines()
    assert (result.returncode, "lacks this version's zh-scorer" in line) == (1, True)
