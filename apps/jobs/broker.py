"""Apps queue tasks by name, so that they never import the worker."""

import logging
from functools import cache, partial
from typing import Any

from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)


def send_on_commit(task: str, *ids: int) -> None:
    transaction.on_commit(partial(_send, task, ids))


def probe() -> None:
    """Raises `OSError` unless the broker answers."""
    from kombu.exceptions import KombuError

    try:
        with _producer().connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except KombuError as error:
        raise ConnectionError(error) from error


def _send(task: str, ids: tuple[int, ...]) -> None:
    from kombu.exceptions import KombuError

    try:
        # The second try is on a new connection, as the pooled one dies when the server restarts.
        _producer().send_task(task, ids, retry_policy={"max_retries": 1, "interval_start": 0})
    except (KombuError, OSError) as error:
        logger.warning("The broker is unreachable; %s%s will be sent again: %s", task, ids, error)


@cache
def _producer() -> Any:
    from celery import Celery

    app = Celery("wenqu", set_as_current=False, fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    # Connecting has retries of its own, which would hold up the request that sends.
    options = settings.CELERY_BROKER_TRANSPORT_OPTIONS | {"max_retries": 0}
    app.conf.update(CELERY_BROKER_TRANSPORT_OPTIONS=options)
    return app
