"""Wenqu in processes of its own, as an operator runs it."""

import os
import queue
import signal
import subprocess
import sys
import threading
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg

from tests.servers.programs import free_port

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]
# Long enough to download and prepare the models.
PATIENCE = 900


class Installation:
    """One host: a data folder, and settings. `manage` is the command that runs Wenqu."""

    def __init__(self, folder, manage=MANAGE, **env):
        folder.mkdir(exist_ok=True)
        self.folder, self.manage = folder, manage
        self.data = folder / "data"
        prefix = f"{os.environ.get('WENQU_PREFIX', 'test')}_{uuid.uuid4().hex[:8]}"
        self.env = os.environ | {"WENQU_PREFIX": prefix} | env | {"WENQU_DATA": str(self.data)}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)

    def on_another_host(self, name, **env):
        return Installation(self.folder / name, self.manage, **self.env | env)

    def run(self, *arguments, input="", **env):
        return subprocess.run(
            [*self.manage, *map(str, arguments)],
            input=input,
            env=self.env | env,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )

    def output(self, *arguments, **how):
        """Of a command that must succeed."""
        result = self.run(*arguments, **how)
        assert result.returncode == 0, result.stderr
        return result.stdout

    @contextmanager
    def start(self, *arguments):
        site = Site(self, arguments)
        try:
            greeting = site.next_line()
            assert f"ready at {site.url}/" in greeting or "working" in greeting, (
                site.log.read_text()
            )
            yield site
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(site.process.pid, signal.SIGKILL)
            site.process.wait()


class Site:
    def __init__(self, installation, arguments):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = installation.folder / f"start-{self.port}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*installation.manage, "start", "--port", str(self.port), *arguments],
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

    def workers(self):
        return [p for p in psutil.Process(self.process.pid).children() if _is_worker(p)]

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
def installed(folder, **env):
    """On the servers that `env` or the tests' environment names, in a database of its own."""
    server = (os.environ | env).get("DATABASE_URL", "")
    if not server.startswith("postgres"):
        yield Installation(folder, **env | {"DATABASE_URL": ""})
        return
    name, url = f"test_wenqu_{uuid.uuid4().hex}", urlsplit(server)
    _execute(server, f"CREATE DATABASE {name}")
    try:
        own = f"{url.scheme}://{url.netloc}/{name}?{url.query}"
        yield Installation(folder, **env | {"DATABASE_URL": own})
    finally:
        _execute(server, f"DROP DATABASE {name} WITH (FORCE)")


def _is_worker(process):
    with suppress(psutil.Error):
        return "celery" in process.cmdline()
    return False


def _execute(server, statement):
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(statement)
