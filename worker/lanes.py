"""A Celery pool with a thread for each queue, so that no queue waits for another.

A worker for each queue would do the same, but each process holds its own copy of the models.
"""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.concurrency.base import BasePool, apply_target
from celery.concurrency.thread import ApplyResult


class Lanes(BasePool):
    """Needs unlimited prefetch: with a limit, one queue's backlog would take every place."""

    body_can_be_buffer = True
    signal_safe = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._lanes: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))

    def on_apply(
        self,
        target: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        callback: Callable[..., Any] | None = None,
        accept_callback: Callable[..., Any] | None = None,
        **options: Any,
    ) -> ApplyResult:
        _task, _id, request, *_message = args
        lane = self._lanes[request["delivery_info"]["routing_key"]]
        return ApplyResult(
            lane.submit(apply_target, target, args, kwargs, callback, accept_callback)
        )

    def on_stop(self) -> None:
        # Every lane is closed before any is waited for, or the others would take on more work.
        for wait in (False, True):
            for lane in self._lanes.values():
                lane.shutdown(wait, cancel_futures=True)
