"""Time to an answer, for one asker and for sixteen, against the peers."""

from collections.abc import Iterator, Sequence

from benchmarks.speed.questions import Question, declines, rights
from benchmarks.speed.report import Row, duration, share, target
from benchmarks.speed.run import Run
from benchmarks.speed.settings import DEFAULTS
from benchmarks.speed.timing import Timed, at_once, each, median, tail
from benchmarks.speed.tuning import (
    accuracy_rows,
    haystack,
    judged_questions,
    setting_rows,
    tuned,
)
from wenqu.runtime.model import CORES

ASKERS = 16
STOCK = "transformers reading ten passages"


def alone(run: Run) -> Iterator[Row]:
    asked, judged = run.questions[: run.size.asked], judged_questions(run)
    with run.fresh_site() as site:
        ours = each(site.answer, asked)
        given = {question: one.result for question, one in zip(asked, ours, strict=True)}
        marks = rights(judged, [given[q] if q in given else site.answer(q) for q in judged])
    yield _times("Wenqu, through the API", ours, asked)
    tuning = tuned(run)
    yield from accuracy_rows(tuning.marks)
    yield from setting_rows(tuning)
    for name, setting, count, reach in [
        ("Haystack at its defaults", DEFAULTS, run.size.slow, 10),
        ("Haystack tuned", tuning.chosen, run.size.asked, 3),
    ]:
        theirs = haystack(run, "answers", setting, asked[:count])
        yield _times(f"{name}: {setting}", theirs, asked[:count])
        right = f"Right: Wenqu {share(marks)}, Haystack {share(tuning.marks_of(setting))}."
        yield _ratio(name, reach, ours[:count], theirs, right)
    stock = run.peer("timed.readings", run.size.repeats, run.folder)
    yield _times(STOCK, stock, [])
    yield _ratio(STOCK, 10, ours, stock, f"It answers nothing; {len(stock)} readings.")


def together(run: Run) -> Iterator[Row]:
    asked, few = run.questions[: run.size.crowd], max(run.size.slow // 2, CORES)
    with run.fresh_site() as site:
        ours = at_once(site.answer, asked, ASKERS)
    yield _rate("Wenqu, through the API", ours, asked)
    for name, setting, questions, reach in [
        ("Haystack at its defaults", DEFAULTS, asked[:few], 10),
        ("Haystack tuned", tuned(run).chosen, asked, 3),
    ]:
        theirs = haystack(run, "crowd", setting, questions)
        yield _rate(name, theirs, questions)
        yield _rate_ratio(name, reach, ours, theirs)
    stock = run.peer("timed.crowd_of_readings", CORES * (1 + few // 10), run.folder)
    yield _rate(STOCK, stock, [])
    yield _rate_ratio(STOCK, 10, ours, stock)


def _accuracy(questions: Sequence[Question], answers: Sequence[str]) -> dict[str, str]:
    judges = {"Short answers right": rights, "Unanswerable declined": declines}
    return {
        name: share(own(questions, answers)) if questions else "" for name, own in judges.items()
    }


def _times(name: str, times: Sequence[Timed], questions: Sequence[Question]) -> Row:
    cells = {"System": name, "Asked": str(len(times)), "Median": duration(median(times))}
    cells["95th percentile"] = duration(tail(times))
    return Row("One asker", cells | _accuracy(questions, [one.result for one in times]))


def _ratio(name: str, reach: int, ours: list[Timed], theirs: list[Timed], beside: str) -> Row:
    ratios = [of(theirs) / of(ours) for of in (median, tail)]
    return target(
        f"Median and 95th-percentile time to a whole worded answer, against {name}",
        f"{reach}×",
        "{:.1f}× and {:.1f}×".format(*ratios),
        min(ratios) >= reach,
        f"{beside} Timed on {len(ours)} questions.",
    )


def _per_second(crowd: Timed) -> float:
    return len(crowd.result) / crowd.seconds


def _rate(name: str, crowd: Timed, questions: Sequence[Question]) -> Row:
    cells = {"System": name, "Asked": str(len(crowd.result))}
    cells["Answers a second"] = f"{_per_second(crowd):.2f}"
    return Row(f"{ASKERS} askers", cells | _accuracy(questions, crowd.result))


def _rate_ratio(name: str, reach: int, ours: Timed, theirs: Timed) -> Row:
    ratio = _per_second(ours) / _per_second(theirs)
    measure = f"Answers per second with {ASKERS} askers, against {name}"
    sample = f"{len(ours.result)} questions against {len(theirs.result)}."
    return target(measure, f"{reach}×", f"{ratio:.1f}×", ratio >= reach, sample)
