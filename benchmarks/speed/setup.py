"""The slow work that no clock watches. It is kept in FOLDER, and done again if a model changes."""

from collections.abc import Iterator

from benchmarks.speed.report import Row
from benchmarks.speed.run import Run
from benchmarks.speed.tuning import marks_of_all
from wenqu.packs import languages


def make_ready(run: Run) -> Iterator[Row]:
    run.original.output("prepare", *(f"--language={code}" for code in languages()))
    marks_of_all(run)
    yield from ()
