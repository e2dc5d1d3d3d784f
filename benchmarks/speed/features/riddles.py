"""Solving riddles, playing them, and moving them in and out."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from benchmarks.speed import inputs
from benchmarks.speed.features.domains import new_domain
from benchmarks.speed.features.table import feature, noted, repeated
from benchmarks.speed.report import Row, share
from benchmarks.speed.run import Run
from benchmarks.speed.timing import Timed, each, median, timed

TABLE = "Riddles"

Riddle = dict[str, Any]


def measure(run: Run) -> Iterator[Row]:
    site, count = run.site, run.size.repeats
    unasked = iter(inputs.rows_of(run.data, "riddles/choice-zh.dev"))
    _solve(run, next(unasked))
    for name, way, solve in [
        ("Choosing among five", "API", _solve),
        ("Guessing with no choices", "page", _stump),
    ]:
        pairs = [list(islice(unasked, n)) for n in (1, count + 1)]
        yield feature(TABLE, name, way, partial(_in_turn, partial(solve, run)), pairs)
    pairs = [list(islice(unasked, n)) for n in (1, 4 * count)]
    yield feature(TABLE, "Choosing among five", "command", partial(_command, run), pairs)

    homes = {n: f"/d/{new_domain(run)}/riddles/" for n in run.size.entries}

    def load(n: int) -> Timed:
        sheet = "riddles.csv", inputs.riddle_file(run.data, n)
        return noted(f"{n} riddles", site.post, f"{homes[n]}manage/import/", sheet=sheet)

    yield feature(TABLE, "Importing", "page", load, [*homes])
    for name, work in {
        "Starting a round": lambda home: site.post(f"{home}start/", mode="choose"),
        "The editors' list": lambda home: site.get(f"{home}manage/"),
        "Exporting": lambda home: site.get(f"{home}manage/export.xlsx"),
    }.items():

        def visit(n: int, work: Any = work) -> Timed:
            return repeated(f"{n} riddles", partial(work, homes[n]), count)

        yield feature(TABLE, name, "page", visit, [*homes])


def _solve(run: Run, row: Riddle) -> bool:
    asked = {name: row[name] for name in ("riddle", "hint", "choices")}
    return bool(run.site.post_json("/api/v1/riddles/solve", asked)["choice"] == row["label"])


def _stump(run: Run, row: Riddle) -> bool:
    """Whether the page shows the answer among its guesses."""
    page = run.site.post("/riddles/stump/", text=row["riddle"], category=row["hint"]).text
    return f">{row['choices'][row['label']]}<" in page


def _in_turn(solve: Any, rows: list[Riddle]) -> Timed:
    times = each(solve, rows)
    return Timed(median(times), f"each; {share([one.result for one in times])} right")


def _command(run: Run, rows: list[Riddle]) -> Timed:
    done = timed(run.site.installation.output, "solve_riddles", input=inputs.lines(rows))
    picks = (json.loads(line)["choice"] for line in done.result.splitlines())
    marks = [pick == row["label"] for pick, row in zip(picks, rows, strict=True)]
    return Timed(done.seconds, f"all; {share(marks)} right")
