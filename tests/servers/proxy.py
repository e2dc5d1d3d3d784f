"""Lets Elasticsearch's official client talk to OpenSearch. Only headers are changed."""

import re
import threading
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

VENDOR_TYPE = re.compile(r"application/vnd\.elasticsearch\+([\w-]+); ?compatible-with=\d+")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name: VENDOR_TYPE.sub(r"application/\1", v) for name, v in self.headers.items()}
        upstream = HTTPConnection("127.0.0.1", self.server.upstream)
        try:
            upstream.request(self.command, self.path, body, headers)
            response = upstream.getresponse()
            content = response.read()
        except (OSError, HTTPException):
            # So the client, too, sees a server that is gone.
            self.close_connection = True
            return
        finally:
            upstream.close()
        self.send_response(response.status)
        self.send_header("X-Elastic-Product", "Elasticsearch")
        self.send_header("Content-Type", response.getheader("Content-Type", "application/json"))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = forward

    def log_message(self, *arguments):
        pass


class Proxy(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, upstream, port):
        super().__init__(("127.0.0.1", port), Handler)
        self.upstream, self.url = upstream, f"http://127.0.0.1:{port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients are killed on purpose here."""
