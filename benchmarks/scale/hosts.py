"""Sites in processes of their own, and servers that keep their data from run to run."""

import multiprocessing
import os
import signal
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg

from tests.servers import programs

NO_SERVERS = dict.fromkeys(
    ["DATABASE_URL", "ELASTICSEARCH_URL", "CELERY_BROKER_URL", "WENQU_FILES", "WENQU_PREFIX"], ""
)


class Postgres(programs.Postgres):
    stop_signal = signal.SIGINT
    SETTINGS = (*programs.Postgres.SETTINGS, "--shared_buffers=1GB", "--max_wal_size=4GB")


class Search(programs.Search):
    stop_signal = signal.SIGTERM
    JAVA_OPTIONS = programs.Search.JAVA_OPTIONS.replace("384m", "1g")


class Servers:
    """With none, the sites are of the default size."""

    def __init__(self, running: Sequence[programs.Server] = ()) -> None:
        self._running = running

    def env(self, name: str, folder: Path) -> dict[str, str]:
        """For a site with a database and indexes to itself."""
        env = NO_SERVERS | {key: v for s in self._running for key, v in s.env.items()}
        if url := env["DATABASE_URL"]:
            existing = suppress(psycopg.errors.DuplicateDatabase)
            with psycopg.connect(url, autocommit=True) as connection, existing:
                connection.execute(f"CREATE DATABASE {name}".encode())
            env["DATABASE_URL"] = f"{url.rpartition('/')[0]}/{name}"
        return env | {"WENQU_DATA": str(folder.absolute() / name)}

    def cpu_seconds(self) -> float:
        """So far, with those of this process, in which the search server's proxy runs."""
        total = time.process_time() if self._running else 0
        for server in self._running:
            parent = psutil.Process(server.process.pid)
            for process in [parent, *parent.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    total += sum(process.cpu_times()[:4])
        return total


@contextmanager
def servers(folder: Path) -> Iterator[Servers]:
    programs.install()
    with ExitStack() as stack:
        started = [kind(folder.absolute() / kind.program) for kind in (Search, Postgres)]
        running = [stack.enter_context(server) for server in started]
        yield Servers([server.wait() for server in running])


class Host(ProcessPoolExecutor):
    """One process of a site, on the one `core` if that is given."""

    def __init__(self, env: Mapping[str, str], core: int | None = None) -> None:
        super().__init__(1, multiprocessing.get_context("spawn"))
        self.submit(_set_up, env, core).result()

    def begin(self, job: str, *arguments: Any) -> Future[dict[str, Any]]:
        """A function of `benchmarks.scale.site`: its `result`, and `wall` and `cpu` seconds."""
        return self.submit(_do, job, *arguments)

    def do(self, job: str, *arguments: Any) -> Any:
        return self.begin(job, *arguments).result()["result"]


def _set_up(env: Mapping[str, str], core: int | None) -> None:
    import django

    os.environ.update(env, DJANGO_SETTINGS_MODULE="qgsite.settings")
    if core is not None:
        psutil.Process().cpu_affinity([core])
    django.setup()


def _do(job: str, *arguments: Any) -> dict[str, Any]:
    from benchmarks.scale import site

    return site.timed(lambda: getattr(site, job)(*arguments))
