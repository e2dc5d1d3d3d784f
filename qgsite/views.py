import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views import defaults
from django.views.decorators.http import require_safe

from apps.channels.views.openai import error_body
from apps.jobs.outages import TRY_LATER, outage

RETRY_SECONDS = 30


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while it handles the error. An outage is told as one, with status 503."""
    error = sys.exception()
    if not (error and (reason := outage(error))):
        return defaults.server_error(request)
    detail, headers = f"{gettext(reason)} {gettext(TRY_LATER)}", {"Retry-After": RETRY_SECONDS}
    if request.path_info.startswith(("/api/", "/v1/")):
        body = {"code": "unavailable", "detail": detail}
        shaped = error_body(503, **body) if request.path_info.startswith("/v1/") else body
        return JsonResponse(shaped, status=503, headers=headers)
    page = render_to_string("503.html", {"detail": detail})
    return HttpResponse(page, status=503, headers=headers)
