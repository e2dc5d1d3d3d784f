"""The processes behind `manage.py start`."""

import http.client
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings

from wenqu.runtime import NO_ARENA

# Threads, because each further process costs about 250 MB.
WEB_THREADS = 8
# Reading documents and writing questions yield the processor to answering questions.
WORKER_NICENESS = 15
GRACE_SECONDS = 6
# By default glibc gives each thread a heap of its own, and keeps the large blocks that loading a
# model has freed. benchmarks/memory.py shows the difference.
ALLOCATOR = {
    "MALLOC_ARENA_MAX": "2",
    "MALLOC_MMAP_THRESHOLD_": str(2**20),
    "MALLOC_TRIM_THRESHOLD_": str(2**23),
}

Process = subprocess.Popen[bytes]


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @property
    def is_wildcard(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    @property
    def name(self) -> str:
        """The host as a browser on this machine would write it."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"[{host}]" if ":" in host else host

    @property
    def url(self) -> str:
        return f"http://{self.name}:{self.port}"

    def try_binding(self) -> str:
        """The numeric host, or `OSError`. Granian would share a busy port without a word."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        with socket.create_server((self.host, self.port), family=family) as probe:
            return str(probe.getsockname()[0])

    def is_healthy(self) -> bool:
        connection = http.client.HTTPConnection(f"{self.name}:{self.port}", timeout=30)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()


def start_preparation(languages: Iterable[str], starters: bool) -> Process:
    """Apart, so that the memory of indexing is given back before the site starts."""
    named = [f"--language={language}" for language in languages]
    return _python("django", "prepare", "--starting", *named, *["--starters"] * starters)


def start_web(address: Address) -> Process:
    # Listening on every interface, the site cannot know the names that it is reached by.
    hosts = os.environ.get("WENQU_HOSTS") or ("*" if address.is_wildcard else "")
    return _python(
        "granian",
        "qgsite.wsgi:application",
        "--interface=wsgi",
        f"--host={address.try_binding()}",
        f"--port={address.port}",
        f"--blocking-threads={WEB_THREADS}",
        f"--workers-kill-timeout={GRACE_SECONDS // 2}",
        "--respawn-failed-workers",
        "--log-level=error",
        WENQU_HOSTS=hosts if hosts == "*" else f"{hosts},{address.name}".lstrip(","),
    )


def start_worker(queues: str, yielding: bool) -> Process:
    """`queues` has commas between the names."""
    worker = _python(
        "celery",
        "--app=worker.app",
        "--quiet",
        "worker",
        f"--queues={queues}",
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
        # Celery warns about root because of pickled messages; these are JSON.
        C_FORCE_ROOT="1",
        PYTHONWARNINGS="ignore:You're running the worker with superuser",
        # It logs to stderr; on stdout it only gives advice about Ctrl-C that does not apply.
        stdout=subprocess.DEVNULL,
        **{NO_ARENA: "1"},
    )
    if yielding:
        own = os.getpriority(os.PRIO_PROCESS, 0)
        os.setpriority(os.PRIO_PROCESS, worker.pid, min(own + WORKER_NICENESS, 19))
    return worker


def stop(processes: Iterable[Process]) -> None:
    """A job that outlasts the grace is picked up again at the next start."""
    running = [process for process in processes if process.poll() is None]
    for process in running:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for process in running:
        try:
            process.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _python(module: str, *arguments: str, stdout: int | None = None, **environment: str) -> Process:
    shared = {"WENQU_DATA": str(settings.DATA_DIR), **_import_path()}
    return subprocess.Popen(
        # Without -P, a folder called `apps` or `worker` where it is started would be imported.
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=stdout or sys.stderr,
        env=ALLOCATOR | dict(os.environ) | shared | environment,
    )


def _import_path() -> dict[str, str]:
    if not settings.IS_CHECKOUT:
        return {}
    folders = [str(settings.BASE_DIR), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, folders))}
