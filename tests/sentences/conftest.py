import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.engine.conftest import ask, library, pack, parsed  # noqa: F401
from wenqu.parsing.passage import Passage
from wenqu.sentences.evidence import Evidence


@pytest.fixture(scope="session")
def evidence():
    def make(question, text, answer, kind="fact"):
        start = text.index(answer)
        passage = Passage(text, is_row="｜" in text)
        return Evidence(question, "渡船安全管理办法", passage, (start, start + len(answer)), kind)

    return make


class Completions(BaseHTTPRequestHandler):
    """The chat completions endpoint, saying what the test tells it to."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        time.sleep(self.server.delay)
        choice = {"index": 0, "message": {"role": "assistant", "content": self.server.says}}
        reply = self.server.raw or json.dumps({"choices": [choice]}).encode()
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *args):
        pass


@pytest.fixture
def endpoint():
    with ThreadingHTTPServer(("127.0.0.1", 0), Completions) as server:
        server.asked, server.delay, server.status, server.says, server.raw = [], 0, 200, "", b""
        server.handle_error = lambda *request: None  # a client that gave up waiting
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
