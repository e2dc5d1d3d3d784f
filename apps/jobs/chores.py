import logging
import threading
import time
from collections.abc import Callable
from typing import NoReturn

from django.db import connection

from apps.jobs.outages import waiting_out_outages

logger = logging.getLogger(__name__)

Chore = Callable[[], object]


def repeat(chore: Chore, seconds: float) -> None:
    """Now and after each pause, on a thread of its own, so that a slow chore delays no other."""

    def run() -> NoReturn:
        while True:
            try:
                with waiting_out_outages():
                    chore()
            except Exception:
                # Whatever the fault, the next round must come.
                logger.exception("A periodic chore failed")
            connection.close()
            time.sleep(seconds)

    threading.Thread(target=run, daemon=True).start()
