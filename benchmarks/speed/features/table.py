"""A feature's row: its time through one interface, on a small input and on a large one."""

import traceback
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from benchmarks.speed.report import Row, duration
from benchmarks.speed.timing import Timed, each, median, timed

Given = TypeVar("Given")


def feature(
    table: str, name: str, way: str, measure: Callable[[Given], Timed], inputs: Sequence[Given]
) -> Row:
    """`measure` gives, as its result, a few words on what it did. If it fails, the row says so."""
    cells = {"Feature": name, "Through": way}
    for size, given in zip(("Small", "Large"), inputs, strict=True):
        try:
            found = measure(given)
            cells |= {size: duration(found.seconds), f"{size} input": str(found.result)}
        except (AssertionError, OSError, RuntimeError) as error:
            traceback.print_exc()
            cells |= {size: "failed", f"{size} input": f"{error!s:.120}"}
    return Row(table, cells)


def noted(note: object, work: Callable[..., Any], *arguments: Any, **options: Any) -> Timed:
    """Times it once."""
    return Timed(timed(work, *arguments, **options).seconds, note)


def repeated(note: object, work: Callable[[], Any], count: int) -> Timed:
    """The median, after a call that loads the templates."""
    return Timed(median(each(lambda _: work(), range(count + 1))[1:]), note)
