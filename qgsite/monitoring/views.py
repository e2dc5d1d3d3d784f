import logging
from collections.abc import Iterable

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from qgsite.monitoring.metrics import REGISTRY
from qgsite.monitoring.probes import PROBES, fault_of

logger = logging.getLogger(__name__)


@never_cache
@require_safe
def live(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", "text/plain")


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """Without the other parts the site still answers some questions, and says so of the rest."""
    if _failing(["database", "models"]):
        return HttpResponse("unavailable\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@never_cache
@require_safe
def ready(request: HttpRequest) -> HttpResponse:
    failing = _failing(PROBES)
    states = {part: "unavailable" if part in failing else "ok" for part in PROBES}
    return JsonResponse(states, status=503 if failing else 200)


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    given = request.headers.get("Authorization", "")
    if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(REGISTRY), CONTENT_TYPE_PLAIN_0_0_4)


def _failing(parts: Iterable[str]) -> list[str]:
    faults = {part: fault for part in parts if (fault := fault_of(part)) is not None}
    for part, fault in faults.items():
        logger.error("Not ready: %s: %s", part, fault)
    return list(faults)
