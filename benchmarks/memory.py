"""Peak memory of `manage.py start` and all its processes, with every feature but OCR in use.

    python benchmarks/memory.py FOLDER [--questions FILE.jsonl] [--seconds 60]

Every file in FOLDER goes to the worker at once. Generation starts when the first has been read,
and four askers put questions and riddles to the site throughout. Then come the jobs that find
triples and conflicts and write riddles. Exits non-zero if the peak is over 1.5 GB.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from urllib.request import Request, urlopen

import django
import psutil

ROOT = Path(__file__).resolve().parents[1]
LIMIT_MB = 1500
ASKERS = 4
SLUG = "benchmark"
SAMPLE_SECONDS = 0.2
RIDDLES = [
    {"riddle": "一口咬掉牛尾巴", "hint": "打一字"},
    {"riddle": "有面没有口，有脚没有手", "hint": "打一物", "choices": ["桌子", "雨伞", "镜子"]},
]


@contextmanager
def running_site() -> Iterator[tuple[psutil.Process, str]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, str(ROOT / "manage.py"), "start", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as site:
        try:
            if not (site.stdout and site.stdout.readline()):
                sys.exit("The site did not start.")
            yield psutil.Process(site.pid), f"http://127.0.0.1:{port}"
        finally:
            site.terminate()


def megabytes(site: psutil.Process) -> dict[str, int]:
    """A page that processes share is divided among them, except in `resident_sum_mb`."""
    sizes = Counter(site_mb=0, worker_mb=0, resident_sum_mb=0)
    for process in [site, *site.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            memory, command = process.memory_full_info(), process.cmdline()
            # Until a new process has begun its program, it shows its parent's memory as its own.
            if (parent := process.parent()) and parent.cmdline() == command:
                continue
            is_worker = {"celery", "wenqu.parsing.child"}.intersection(command)
            sizes["worker_mb" if is_worker else "site_mb"] += round(memory.pss / 1e6)
            sizes["resident_sum_mb"] += round(memory.rss / 1e6)
    return {"peak_mb": sizes["site_mb"] + sizes["worker_mb"], **sizes}


def watch(site: psutil.Process, ended: threading.Event) -> dict[str, int]:
    """The highest of each figure."""
    peaks = megabytes(site)
    while not ended.wait(SAMPLE_SECONDS):
        peaks = {name: max(size, peaks[name]) for name, size in megabytes(site).items()}
    return peaks


def post(url: str, body: object) -> None:
    urlopen(Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})).close()


def keep_asking(url: str, questions: list[str], ended: threading.Event) -> int:
    asked, turns = 0, cycle(questions)
    while not ended.is_set():
        post(f"{url}/api/v1/domains/{SLUG}/ask", {"question": next(turns)})
        post(f"{url}/api/v1/riddles/solve", RIDDLES[asked % len(RIDDLES)])
        asked += 1
        # The worker yields to the site, so askers who never paused would leave it idle.
        ended.wait(2 * ASKERS)
    return asked


def run_for(seconds: float, job_id: int) -> None:
    from apps.jobs.actions import cancel
    from apps.jobs.models import Job

    job, deadline = Job.objects.filter(pk=job_id), time.time() + seconds
    while job.active().exists() and time.time() < deadline:
        time.sleep(1)
    cancel(job.get())


def keep_the_worker_busy(folder: Path, seconds: float) -> dict[str, int]:
    from django.contrib.auth.models import AnonymousUser
    from django.core.files import File

    from apps.bank.actions.edit import publish_unreviewed
    from apps.bank.actions.generate import start_generation
    from apps.documents.actions.upload import upload
    from apps.documents.ingest_paths import name_files
    from apps.documents.models import Passage
    from apps.domains.models import Domain
    from apps.graph.actions.candidates import start_extraction
    from apps.insights.actions.start import start
    from apps.jobs.models import Job
    from apps.riddles.actions import generate as riddles

    domain = Domain.objects.get(slug=SLUG)
    for path, name in name_files([folder]).items():
        with path.open("rb") as file:
            upload(domain, File(file, name))
    reading = domain.jobs.active().filter(kind=Job.Kind.INGEST)
    while reading.exists():
        if domain.documents.exists():
            start_generation(domain)
        time.sleep(1)
    run_for(seconds, start_generation(domain).pk)
    publish_unreviewed(domain)
    nobody = AnonymousUser()
    run_for(seconds, start_extraction(domain, nobody).pk)
    run_for(seconds, start(domain, Job.Kind.CONFLICTS).pk)
    for source in riddles.SOURCES:
        run_for(seconds, riddles.start_generation(domain, source, nobody).pk)
    if failed := domain.jobs.filter(state=Job.State.FAILED).exclude(note=riddles.NOTHING).first():
        sys.exit(f"{failed}: {failed.message}")
    drafts = sum(job.result["drafts"] for job in domain.jobs.filter(kind=Job.Kind.GENERATE))
    return {"passages": Passage.objects.citable(domain).count(), "drafts": drafts}


def measure(folder: Path, questions: list[str], seconds: float) -> dict[str, int]:
    from apps.domains.models import Domain

    with running_site() as (site, url), ThreadPoolExecutor(ASKERS + 1) as pool:
        questions = questions or [q for d in Domain.objects.all() for q in d.example_questions]
        Domain.objects.create(name=SLUG, slug=SLUG, is_public=True)
        ended = threading.Event()
        peak = pool.submit(watch, site, ended)
        shares = [questions[n::ASKERS] or questions for n in range(ASKERS)]
        askers = [pool.submit(keep_asking, url, share, ended) for share in shares]
        try:
            work = keep_the_worker_busy(folder, seconds)
        finally:
            ended.set()
        asked = sum(asker.result() for asker in askers)
        return {**peak.result(), **work, "questions": asked}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="of documents")
    parser.add_argument("--questions", type=Path, help="JSON Lines with a `question` in each")
    parser.add_argument("--seconds", type=float, default=60, help="for each job after reading")
    options = parser.parse_args()
    lines = options.questions.read_text("utf-8").splitlines() if options.questions else []
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(WENQU_DATA=data, DATABASE_URL="", CELERY_BROKER_URL="")
        os.environ.update(DJANGO_SETTINGS_MODULE="qgsite.settings", WENQU_ASK_RATE="1000/second")
        sys.path.insert(0, str(ROOT))
        django.setup()
        result = measure(
            options.folder, [json.loads(q)["question"] for q in lines], options.seconds
        )
    print(json.dumps(result))
    if result["peak_mb"] > LIMIT_MB:
        sys.exit(f"The peak is over {LIMIT_MB} MB.")


if __name__ == "__main__":
    main()
