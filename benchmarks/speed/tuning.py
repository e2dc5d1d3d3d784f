"""Choosing Haystack's tuned setting: the fastest that is as accurate as its defaults."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from benchmarks.speed.questions import SHORT_KINDS, Question, rights
from benchmarks.speed.report import Row, duration, share
from benchmarks.speed.run import Run
from benchmarks.speed.settings import DEFAULTS, FAMILIES, Setting
from benchmarks.speed.timing import Timed


@dataclass(frozen=True)
class Tuning:
    marks: dict[Setting, list[bool]]
    mean_seconds: dict[Setting, float]

    @property
    def chosen(self) -> Setting:
        return min(self.mean_seconds, key=self.mean_seconds.__getitem__)

    def marks_of(self, setting: Setting) -> list[bool]:
        return self.marks[replace(setting, dtype=DEFAULTS.dtype, batch=None)]


def judged_questions(run: Run) -> list[Question]:
    return [q for q in run.questions if q.kind in SHORT_KINDS][: run.size.judged]


def haystack(run: Run, how: str, setting: Setting, questions: list[Question]) -> list[Timed]:
    return run.peer(f"timed.{how}", setting, questions, run.warm_ups[0], run.data, run.folder)


def marks_of_all(run: Run) -> dict[Setting, list[bool]]:
    questions, settings = judged_questions(run), [DEFAULTS, *chain(*FAMILIES)]
    answers = run.peer("judging.answers_under", settings, questions, run.data, run.folder)
    return {setting: rights(questions, own) for setting, own in answers.items()}


@cache
def tuned(run: Run) -> Tuning:
    marks, dtype = marks_of_all(run), run.peer("models.fastest_dtype")
    enough = [[s for s in own if sum(marks[s]) >= sum(marks[DEFAULTS])] for own in FAMILIES]
    finalists = [own[0] for own in enough if own] or [DEFAULTS]
    seconds = {}
    for finalist in finalists:
        for batch in (None, 1) if finalist.candidates != 1 else (None,):
            setting = replace(finalist, dtype=dtype, batch=batch)
            times = haystack(run, "answers", setting, run.questions[-run.size.trial :])
            seconds[setting] = sum(one.seconds for one in times) / len(times)
    return Tuning(marks, seconds)


def setting_rows(tuning: Tuning) -> Iterator[Row]:
    for setting, seconds in tuning.mean_seconds.items():
        cells = {"Setting": str(setting), "Right": share(tuning.marks_of(setting))}
        cells |= {"Mean time": duration(seconds), "Chosen": "yes" * (setting == tuning.chosen)}
        yield Row("Haystack's finalists", cells)


def accuracy_rows(marks: dict[Setting, list[bool]]) -> Iterator[Row]:
    title = "Haystack's right answers, by the number of passages read"
    for family in [[DEFAULTS], *FAMILIES]:
        name = str(replace(family[0], candidates=0)).partition(", all read")[0]
        counts = (f"{s.candidates or 'all'}: {sum(marks[s])}" for s in family)
        yield Row(title, {"Search": name, f"Right, of {len(marks[DEFAULTS])}": "; ".join(counts)})
