import logging
from typing import Any

from django.core import exceptions as django
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found
from rest_framework import parsers
from rest_framework.exceptions import NotFound, ParseError, ValidationError
from rest_framework.fields import get_error_detail
from rest_framework.response import Response

from wenqu.runtime.cache import ModelUnavailable
from wenqu.search.index import SearchUnavailable

logger = logging.getLogger(__name__)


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
    return refusal or page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    from qgsite import views

    page = views.server_error(request)
    if page["Content-Type"] == "application/json":
        return page
    code = "unavailable" if page.status_code == 503 else "server_error"
    apology = _("The service cannot answer just now. Please try again later.")
    return _for_programs(request, page.status_code, code, apology) or page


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
