"""The targets that compare Wenqu with itself: the bank, a busy worker, and a cold start."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.evaluation import DOMAINS
from benchmarks.speed.inputs import sheet
from benchmarks.speed.questions import Question
from benchmarks.speed.report import Row, duration, share, target
from benchmarks.speed.run import Run
from benchmarks.speed.site import copy_of
from benchmarks.speed.timing import Timed, each, median, tail, timed
from tests.servers.visitor import eventually
from wenqu.training.corpus import read_rows

MATCHING = Path(__file__).parents[1] / "matching.jsonl"
# A time is "about" its target up to this many times that.
ABOUT = 1.25
ASKED_SHARE = 2
PAUSE_SECONDS = 0.05


def from_the_bank(run: Run) -> Iterator[Row]:
    """The bank and the documents are one domain's, so every question meets both."""
    domain, count = DOMAINS[0], run.size.asked // ASKED_SHARE
    rows = read_rows(MATCHING)
    pairs = [(row["question"], f"请到第{number}号窗口咨询。") for number, row in enumerate(rows)]
    wordings = {
        "worded as the entry is": [row["question"] for row in rows],
        "in other words": [row["same"][n % len(row["same"])] for n, row in enumerate(rows)],
    }
    with run.fresh_site() as site:
        site.upload(domain, "faq.csv", sheet(["问题", "答案"], pairs))
        site.reply(Question(domain, rows[-1]["different"][0]))
        documents = each(site.reply, [q for q in run.questions if q.domain == domain][:count])
        for name, texts in wordings.items():
            times = each(site.reply, [Question(domain, text) for text in texts[:count]])
            found = [t.result["answer"] == a for t, (_, a) in zip(times, pairs, strict=False)]
            ratio = median(documents) / median(times)
            yield target(
                f"An answer from the bank, {name}, against one from documents",
                "10×",
                f"{ratio:.1f}×",
                ratio >= 10,
                f"{share(found)} found their entry; medians of {duration(median(times))}"
                f" and {duration(median(documents))}.",
            )


def while_generating(run: Run) -> Iterator[Row]:
    """The same questions both times, each time to a new process."""
    questions = run.questions[: run.size.asked // ASKED_SHARE]
    with run.fresh_site() as site:
        idle = _with_pauses(site.answer, questions)
    with run.fresh_site() as site:
        api = site.domain(DOMAINS[1])
        job = api.generate()
        eventually(lambda: (now := api.job(job))["done"] or now["state"] == "failed")
        busy = _with_pauses(site.answer, questions)
        if (state := api.job(job)["state"]) != "running":
            raise RuntimeError(f"The job was {state}, not running.")
    ratio = tail(busy) / tail(idle)
    same = share([a.result == b.result for a, b in zip(idle, busy, strict=True)])
    yield target(
        "95th-percentile time to answer while a generation job runs, against idle",
        "within 2×",
        f"{ratio:.2f}×",
        ratio <= 2,
        f"{duration(tail(busy))} against {duration(tail(idle))}; {same} answers the same.",
    )


def from_cold(run: Run) -> Iterator[Row]:
    """A new process each time, with the models prepared and in the system's file cache."""
    questions = run.questions[: run.size.repeats]
    with copy_of(run.original) as own:
        plain = each(lambda _: own.output("export", DOMAINS[0]), questions)
        asking = each(lambda q: own.output("ask", q.domain, q.text), questions)
    for measure, reach, times in [
        ("A command that needs no model (`export`)", 1, plain),
        ("`ask` from cold", 3, asking),
    ]:
        seconds, sample = median(times), f"The median of {len(times)}."
        yield target(
            measure, f"about {reach} s", duration(seconds), seconds <= ABOUT * reach, sample
        )


def _with_pauses(ask: Callable[[Question], str], questions: Sequence[Question]) -> list[Timed]:
    """A pause lets the worker take the cores, so that each question has to win them back."""
    times = []
    for question in questions:
        time.sleep(PAUSE_SECONDS)
        times.append(timed(ask, question))
    return times
