import logging
import re
import time
import uuid
from collections.abc import Callable
from http import HTTPMethod

from django.http import HttpRequest, HttpResponse

from qgsite.monitoring.logs import request_id
from qgsite.monitoring.metrics import REQUESTS, SECONDS

logger = logging.getLogger("qgsite.requests")

Handler = Callable[[HttpRequest], HttpResponse]

HEADER = "X-Request-ID"
POLLED = {"health", "live", "ready", "metrics"}


def observe(get_response: Handler) -> Handler:
    """Counts and logs each request by its view's name: a URL may hold a token or a question."""

    def middleware(request: HttpRequest) -> HttpResponse:
        given = request.headers.get(HEADER, "")
        own = given if re.fullmatch(r"[\w-]{8,64}", given, re.ASCII) else uuid.uuid4().hex
        started, former = time.perf_counter(), request_id.set(own)
        try:
            response = get_response(request)
            response[HEADER] = own
            _record(request, response.status_code, time.perf_counter() - started)
            return response
        finally:
            request_id.reset(former)

    return middleware


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    view = request.resolver_match.view_name if request.resolver_match else "other"
    method = request.method if request.method in HTTPMethod.__members__ else "other"
    REQUESTS.labels(view, method, status).inc()
    SECONDS.labels(view).observe(seconds)
    facts = {"view": view, "method": method, "status": status, "ms": round(1000 * seconds)}
    level = logging.DEBUG if view in POLLED else logging.INFO
    logger.log(level, "%s %s %s", method, view, status, extra=facts)
