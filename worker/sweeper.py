"""Every worker looks for abandoned jobs, so that no scheduler has to run beside it."""

import logging
import threading
import time
from typing import Any

from celery.signals import worker_ready
from django.db import Error, connection

from apps.jobs.recovery import recover_jobs

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 5


@worker_ready.connect
def start_sweeping(**kwargs: Any) -> None:
    threading.Thread(target=_sweep, daemon=True).start()


def _sweep() -> None:
    while True:
        try:
            recover_jobs()
        except Error as error:
            logger.warning("Could not look for abandoned jobs: %s", error)
            connection.close()
        time.sleep(INTERVAL_SECONDS)
