"""The parts that other benchmarks, or the tests, already measure."""

import json
import sys
from collections.abc import Iterator

from benchmarks.evaluation import DOMAINS, write_rows
from benchmarks.memory import LIMIT_MB
from benchmarks.speed.report import Row, tables_in, target
from benchmarks.speed.run import Run

MOST_GROWTH = 1.5
QUERY_TESTS = "more_queries or same_queries or many_queries or queries_stay or queries_do_not"


def memory(run: Run) -> Iterator[Row]:
    domain, asked = DOMAINS[0], run.folder / "memory-questions.jsonl"
    write_rows(({"question": q.text} for q in run.questions if q.domain == domain), asked)
    documents = run.data / "domains" / domain / "documents"
    options = "--questions", asked, "--seconds", run.size.job_seconds
    found = _last_line(run.call(sys.executable, "-m", "benchmarks.memory", documents, *options))
    peak = found.pop("peak_mb")
    yield target(
        "Peak memory of the default site and worker, all features but OCR used",
        f"{LIMIT_MB:,} MB",
        f"{peak:,} MB",
        peak <= LIMIT_MB,
        ", ".join(f"`{name}` {value}" for name, value in found.items()),
    )


def scale(run: Run) -> Iterator[Row]:
    quick = [] if run.size.name == "full" else ["--quick"]
    arguments = "-m", "benchmarks.scale", run.data, (run.folder / "scale").resolve(), *quick
    for size in ("default", "server"):
        printed = run.call(sys.executable, *arguments, "--only", size)
        ratio = _last_line(printed)[size]
        measure = f"Time to answer at 250,000 passages, against 2,500, in the {size} size"
        yield target(measure, f"within {MOST_GROWTH}×", f"{ratio:.2f}×", ratio <= MOST_GROWTH)
        yield from tables_in(printed, "2,500 passages and 250,000")


def queries(run: Run) -> Iterator[Row]:
    printed = run.call(sys.executable, "-m", "pytest", "-q", "-k", QUERY_TESTS)
    summary = printed.strip().splitlines()[-1].rpartition(" in ")[0]
    counts = [count for count in summary.split(", ") if "deselected" not in count]
    met = "passed" in summary and "failed" not in summary and "error" not in summary
    yield target("Queries per page", "constant, held by tests", ", ".join(counts), met)


def logs(run: Run) -> Iterator[Row]:
    printed = run.call(sys.executable, "-m", "benchmarks.logs", run.size.log_rows)
    yield from tables_in(printed, "The log's pages, in CPU time")


def riddles(run: Run) -> Iterator[Row]:
    arguments = run.data, run.folder, "--rows", run.size.riddles
    for printed in run.call(
        run.peers_python, "-m", "benchmarks.riddles_speed", *arguments
    ).splitlines():
        name, _, result = printed.partition(": ")
        yield Row("Solving riddles, in CPU time", {"System": name, "Result": result})


def _last_line(printed: str) -> dict[str, float]:
    return dict(json.loads(printed.strip().splitlines()[-1]))
