"""Apps queue tasks by name, so that they never import the worker."""

import logging
from functools import cache, partial
from typing import Any

from django.db import transaction

logger = logging.getLogger(__name__)


def send_on_commit(task: str, *ids: int) -> None:
    transaction.on_commit(partial(_send, task, ids))


def _send(task: str, ids: tuple[int, ...]) -> None:
    from kombu.exceptions import KombuError

    try:
        _producer().send_task(task, ids, retry=False)
    except (KombuError, OSError) as error:
        logger.warning("The broker is unreachable; %s%s will be sent again: %s", task, ids, error)


@cache
def _producer() -> Any:
    from celery import Celery

    app = Celery("wenqu", set_as_current=False, fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    return app
