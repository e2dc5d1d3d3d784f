"""What the views for documents, jobs and entries share."""

from typing import Any

from django.core import exceptions as django
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.fields import get_error_detail
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import GenericViewSet

from apps.bank.actions.edit import Conflict
from apps.chat.serializers import ErrorSerializer
from apps.domains.access import readable_domain
from apps.domains.models import Domain


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


class Conflicted(exceptions.APIException):
    status_code = 409
    default_code = "conflict"


class EditorViews(GenericViewSet[Any]):
    """For a domain's editors. One that the caller may not read does not exist for them."""

    pagination_class = Pages
    lookup_value_regex = "[0-9]{1,18}"
    domain: Domain

    def check_permissions(self, request: Request) -> None:
        if not request.user.is_authenticated:
            raise exceptions.NotAuthenticated
        self.domain = readable_domain(request.user, self.kwargs["slug"])
        if not self.domain.is_editable_by(request.user):
            raise exceptions.PermissionDenied

    def given(self, serializer: type[BaseSerializer[Any]]) -> dict[str, Any]:
        checked = serializer(data=self.request.data)
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)

    def listed(self, rows: QuerySet[Any], serializer: type[BaseSerializer[Any]]) -> Response:
        return self.get_paginated_response(serializer(self.paginate_queryset(rows), many=True).data)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Conflict):
            exc = Conflicted(str(exc))
        elif isinstance(exc, django.ValidationError):
            exc = _first_fault(get_error_detail(exc))
        elif isinstance(exc, exceptions.ValidationError):
            exc = _first_fault(exc.detail)
        return super().handle_exception(exc)


def documented(name: str, responses: dict[int, Any], **details: Any) -> Any:
    errors = dict.fromkeys([400, 401, 403, 404], ErrorSerializer)
    return extend_schema(operation_id=name, responses=responses | errors, **details)


def _first_fault(detail: Any) -> exceptions.ValidationError:
    """One field and one message, however deep in a list the fault lies."""
    field = next(iter(detail)) if isinstance(detail, dict) else "non_field_errors"
    while not isinstance(detail, str):
        detail = next(filter(None, detail.values() if isinstance(detail, dict) else detail))
    return exceptions.ValidationError({field: [detail]})
