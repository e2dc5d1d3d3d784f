"""Wenqu in processes of its own, as an operator runs it."""

import os
import queue
import signal
import socket
import subprocess
import sys
import threading
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]
# Long enough to download and prepare the models.
PATIENCE = 900


class Installation:
    def __init__(self, folder, database_url):
        self.folder = folder
        self.data = folder / "data"
        self.env = os.environ | {"WENQU_DATA": str(self.data), "DATABASE_URL": database_url}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)

    def run(self, *arguments, input="", **env):
        return subprocess.run(
            [*MANAGE, *map(str, arguments)],
            input=input,
            env=self.env | env,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )

    @contextmanager
    def start(self):
        site = Site(self)
        try:
            assert f"ready at {site.url}/" in site.next_line(), site.log.read_text()
            yield site
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(site.process.pid, signal.SIGKILL)
            site.process.wait()


class Site:
    def __init__(self, installation):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = installation.folder / "start.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*MANAGE, "start", "--port", str(self.port)],
                env=installation.env,
                cwd=installation.folder,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                start_new_session=True,
            )
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def next_line(self):
        """Of its standard output; empty once that has ended."""
        return self._lines.get(timeout=PATIENCE)

    def press_ctrl_c(self):
        """A terminal sends it to the whole process group."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(PATIENCE)

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put("")


@contextmanager
def installed(folder):
    """On the Postgres server that the tests were given, if any, in a database of its own."""
    server = os.environ.get("DATABASE_URL", "")
    if not server.startswith("postgres"):
        yield Installation(folder, "")
        return
    name, url = f"test_wenqu_{uuid.uuid4().hex}", urlsplit(server)
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield Installation(folder, f"{url.scheme}://{url.netloc}/{name}?{url.query}")
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
