"""Every worker does the site's periodic chores, so that no scheduler has to run beside it.

Put `@every(seconds)` on a function in any `*tasks.py` module. Each worker runs it, first when it
starts, so it must be safe to run twice at once; long work belongs in a task that it sends.
"""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from celery.signals import worker_ready
from django.db import connection

from apps.jobs.outages import outage

logger = logging.getLogger(__name__)

Chore = Callable[[], object]

CHORES: dict[Chore, float] = {}


def every(seconds: float) -> Callable[[Chore], Chore]:
    def register(chore: Chore) -> Chore:
        CHORES[chore] = seconds
        return chore

    return register


@worker_ready.connect
def start_sweeping(**kwargs: Any) -> None:
    # A thread for each, so that a slow chore never delays the recovery of a job.
    for chore, seconds in CHORES.items():
        threading.Thread(target=_repeat, args=(chore, seconds), daemon=True).start()


def _repeat(chore: Chore, seconds: float) -> None:
    while True:
        try:
            chore()
        except Exception as error:
            # Whatever the fault, the next round must come.
            logger.warning("%s failed: %s", chore.__name__, error, exc_info=not outage(error))
        connection.close()
        time.sleep(seconds)
