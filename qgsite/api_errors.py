from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import NotFound, ParseError, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError as error:
            raise ParseError from error


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """Gives every error one shape: `{code, detail}`, and `field` where one is at fault."""
    if isinstance(error, RequestDataTooBig):
        return Response({"code": "too_large", "detail": _("The request is too large.")}, 413)
    response = exception_handler(NotFound() if isinstance(error, Http404) else error, context)
    if response is None:
        return None
    if isinstance(error, ValidationError):
        field, (detail, *_others) = next(iter(response.data.items()))
        response.data = {"code": detail.code, "detail": detail, "field": field}
    else:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "detail": detail}
    return response
