"""Server mode under load and faults, on loopback: no 5xx, no lost job, and flat memory.

    python -m benchmarks.load FOLDER --questions FILE.jsonl [--minutes 10]

It starts its own servers, a web host and a host for each queue. Twenty askers put the questions,
the text files in FOLDER are uploaded in turn with generation running, and each minute a worker is
killed. Exits non-zero unless all three hold.
"""

import argparse
import json
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from tests.installation import Site, installed
from tests.servers import programs
from tests.servers.visitor import DomainApi, Visitor, eventually

ASKERS = 20
LONGEST_PAUSE = 20
UPLOAD_SECONDS, KILL_SECONDS, SAMPLE_SECONDS = 20, 60, 2
# Of each file, so that what is uploaded can be read and drafted from within the run.
UPLOADED_CHARACTERS = 400
# How much larger the web process may be in the last fifth of the run than in the second.
MOST_GROWTH = 1.1


class Load:
    def __init__(self, domain: DomainApi, texts: dict[str, str]) -> None:
        self.domain, self.texts = domain, texts
        self.ended = threading.Event()
        self.jobs: set[int] = set()
        self.uploaded: list[str] = []

    def ask(self, questions: list[str], seed: int) -> Counter[int]:
        chance, statuses = random.Random(seed), Counter[int]()
        while not self.ended.wait(chance.uniform(0, LONGEST_PAUSE)):
            statuses[self.domain.ask(chance.choice(questions)).status] += 1
        return statuses

    def upload(self) -> None:
        for number, (name, text) in enumerate(cycle(self.texts.items())):
            self.uploaded.append(f"{number}-{name}")
            self.jobs.add(self.domain.upload(self.uploaded[-1], f"{text}\n\n{number}"))
            self.jobs.add(self.domain.generate())
            if self.ended.wait(UPLOAD_SECONDS):
                return

    def kill(self, hosts: list[Site]) -> int:
        killed, turns = 0, cycle(hosts)
        while not self.ended.wait(KILL_SECONDS):
            eventually(next(turns).workers)[0].kill()
            killed += 1
        return killed

    def watch(self, host: Site) -> list[int]:
        samples = []
        while not self.ended.wait(SAMPLE_SECONDS):
            with suppress(psutil.NoSuchProcess):
                family = psutil.Process(host.process.pid).children(recursive=True)
                samples.append(sum(p.memory_info().rss for p in family) // 10**6)
        return samples

    def outcome(self) -> dict[str, Any]:
        """A job that never ends makes it raise."""
        eventually(
            lambda: not any(self._state(job) in ("queued", "running") for job in self.jobs), 5
        )
        names = {row["name"] for row in self.domain.listed("documents")}
        return {
            "jobs": Counter(map(self._state, self.jobs)),
            "documents": len(names),
            "lost_or_doubled": len(names ^ set(self.uploaded)),
            "drafts": len(self.domain.listed("entries")),
        }

    def _state(self, job: int) -> str:
        return str(self.domain.job(job)["state"])


def start_hosts(stack: ExitStack) -> dict[str, Site]:
    kinds = programs.Search, programs.Postgres, programs.Redis, programs.Bucket
    servers = [stack.enter_context(kind()) for kind in kinds]
    env = {name: value for server in servers for name, value in server.wait().env.items()}
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    site = stack.enter_context(installed(folder, **env, WENQU_SECRET_KEY="for one load test"))
    return {
        role: stack.enter_context(site.on_another_host(role).start("--only", role))
        for role in ("web", "default", "gpu")
    }


def fifths(samples: list[int]) -> list[int]:
    size = len(samples) // 5
    return [round(median(samples[n * size : (n + 1) * size])) for n in range(5)]


def measure(texts: dict[str, str], questions: list[str], minutes: float) -> dict[str, Any]:
    with ExitStack() as stack, ThreadPoolExecutor(ASKERS + 5) as pool:
        hosts = start_hosts(stack)
        load = Load(Visitor(hosts["web"].url).become_admin(hosts["web"]).new_domain(), texts)
        askers = [pool.submit(load.ask, questions, seed) for seed in range(ASKERS)]
        uploader = pool.submit(load.upload)
        killer = pool.submit(load.kill, [hosts["gpu"], hosts["default"]])
        memory = {role: pool.submit(load.watch, host) for role, host in hosts.items()}
        try:
            time.sleep(60 * minutes + 1)
        finally:
            load.ended.set()
        uploader.result()
        return {
            "statuses": sum((asker.result() for asker in askers), Counter()),
            "workers_killed": killer.result(),
            "median_mb_by_fifth": {role: fifths(mb.result()) for role, mb in memory.items()},
            **load.outcome(),
            "tracebacks": sum(host.log.read_text().count("Traceback") for host in hosts.values()),
        }


def faults(result: dict[str, Any]) -> list[str]:
    web = result["median_mb_by_fifth"]["web"]
    found = {
        "A question failed.": set(result["statuses"]) != {200},
        "A job was lost.": set(result["jobs"]) != {"done"} or result["lost_or_doubled"],
        "Memory grew.": web[-1] > MOST_GROWTH * web[1],
    }
    return [fault for fault, is_so in found.items() if is_so]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="of .md and .txt documents in UTF-8")
    parser.add_argument(
        "--questions", type=Path, required=True, help="JSON Lines with a `question`"
    )
    parser.add_argument("--minutes", type=float, default=10)
    options = parser.parse_args()
    files = sorted(path for path in options.folder.iterdir() if path.suffix in (".md", ".txt"))
    texts = {path.name: path.read_text("utf-8")[:UPLOADED_CHARACTERS] for path in files}
    lines = options.questions.read_text("utf-8").splitlines()
    programs.install()
    result = measure(texts, [json.loads(line)["question"] for line in lines], options.minutes)
    print(json.dumps(result))
    sys.exit(" ".join(faults(result)) or None)


if __name__ == "__main__":
    main()
