"""Every worker does the site's periodic chores, so that no scheduler has to run beside it.

Put `@every(seconds)` on a function in any `*tasks.py` module. Each worker runs it, first when it
starts, so it must be safe to run twice at once; long work belongs in a task that it sends.
"""

from collections.abc import Callable
from typing import Any

from celery.signals import worker_ready

from apps.jobs.chores import Chore, repeat

CHORES: dict[Chore, float] = {}


def every(seconds: float) -> Callable[[Chore], Chore]:
    def register(chore: Chore) -> Chore:
        CHORES[chore] = seconds
        return chore

    return register


@worker_ready.connect
def start_sweeping(**kwargs: Any) -> None:
    for chore, seconds in CHORES.items():
        repeat(chore, seconds)
