"""Every error in the shape that its caller expects."""

import logging
import sys
from typing import Any

from django.core import exceptions as django
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework import parsers
from rest_framework.exceptions import NotFound, ParseError, ValidationError
from rest_framework.fields import get_error_detail
from rest_framework.response import Response

from apps.jobs.outages import TRY_LATER, outage
from wenqu.runtime.cache import ModelUnavailable
from wenqu.search.index import SearchUnavailable

logger = logging.getLogger(__name__)

RETRY_SECONDS = 30


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError as error:
            raise ParseError from error


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """Gives every error one shape: `{code, detail}`, and `field` where one is at fault."""
    # Not at the top: that module loads the parser above as it is imported.
    from rest_framework.views import exception_handler

    match error:
        case django.RequestDataTooBig() | django.TooManyFieldsSent() | django.TooManyFilesSent():
            return Response({"code": "too_large", "detail": _("The request is too large.")}, 413)
        case ModelUnavailable() | SearchUnavailable():
            logger.error("Cannot serve the API: %s", error)
            apology = _("The service cannot answer just now. Please try again later.")
            return Response({"code": "unavailable", "detail": apology}, 503)
        case django.ValidationError():
            return Response(_first_fault(get_error_detail(error)), 400)
        case ValidationError():
            return Response(_first_fault(error.detail), 400)
    response = exception_handler(NotFound() if isinstance(error, Http404) else error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "detail": detail}
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    refusal = _for_programs(request, 404, NotFound.default_code, str(NotFound.default_detail))
    return refusal or defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while it handles the error. An outage is told as one, with status 503."""
    error = sys.exception()
    if not (error and (reason := outage(error))):
        apology = _("The service cannot answer just now. Please try again later.")
        return _for_programs(request, 500, "server_error", apology) or defaults.server_error(
            request
        )
    detail = f"{_(reason)} {_(TRY_LATER)}"
    response = _for_programs(request, 503, "unavailable", detail) or HttpResponse(
        render_to_string("503.html", {"detail": detail}), status=503
    )
    response["Retry-After"] = RETRY_SECONDS
    return response


def _for_programs(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse | None:
    """A program gets its API's error shape, never a web page."""
    from apps.channels.views.openai import error_body

    if request.path_info.startswith("/api/"):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    if request.path_info.startswith("/v1/"):
        return JsonResponse(error_body(status, code, detail), status=status)
    return None


def _first_fault(detail: Any) -> dict[str, str]:
    """One field and one message, however deep in a list the fault lies."""
    field = next(iter(detail)) if isinstance(detail, dict) else django.NON_FIELD_ERRORS
    while not isinstance(detail, str):
        detail = next(filter(None, detail.values() if isinstance(detail, dict) else detail))
    field = "non_field_errors" if field == django.NON_FIELD_ERRORS else field
    return {"code": getattr(detail, "code", "invalid"), "detail": detail, "field": field}
