"""What all of the REST API's views share."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.forms import BaseForm
from django.utils.cache import patch_cache_control
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework import serializers as s
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from apps.bank.actions.edit import Conflict
from apps.chat.serializers import ErrorSerializer
from apps.domains.access import readable_domain
from apps.domains.models import Domain
from apps.domains.rights import Right
from apps.keys.models import ApiKey

Shape = type[s.BaseSerializer[Any]]
Form = TypeVar("Form", bound=BaseForm)

FILE = {(200, "*/*"): OpenApiTypes.BINARY}


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


class AlwaysJSON(DefaultContentNegotiation):
    """A client that accepts only a file or an event stream must not be turned away."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Conflicted(exceptions.APIException):
    status_code = 409
    default_code = "conflict"


class CountSerializer(s.Serializer[Any]):
    count = s.IntegerField()


class WordsSerializer(s.Serializer[None]):
    q = s.CharField(default="", allow_blank=True, max_length=300, help_text="Words to look for.")


class DomainViews(GenericViewSet[Any]):
    """A domain that the caller may not read does not exist for them."""

    pagination_class = Pages
    content_negotiation_class = AlwaysJSON
    lookup_value_regex = "[0-9]{1,18}"
    needs = Right.EDIT
    # The actions that need more or less than that.
    needs_for: Mapping[str, Right] = {}
    domain: Domain

    def check_permissions(self, request: Request) -> None:
        need = self.needs_for.get(self.action, self.needs)
        if need > Right.READ and not request.user.is_authenticated:
            raise exceptions.NotAuthenticated
        if "slug" in self.kwargs:
            self.domain = readable_domain(request.user, self.kwargs["slug"])
        if self.right < need:
            raise exceptions.PermissionDenied

    def given(self, serializer: Shape) -> dict[str, Any]:
        """The body or, for a method that has none, the query."""
        has_body = self.request.method in ("POST", "PUT", "PATCH")
        checked = serializer(data=self.request.data if has_body else self.request.query_params)
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)

    def paged(self, rows: QuerySet[Any, Any] | Sequence[Any]) -> Sequence[Any]:
        return self.paginate_queryset(rows) or []

    def listed(self, rows: QuerySet[Any, Any] | Sequence[Any], serializer: Shape) -> Response:
        shown = serializer(self.paged(rows), many=True, context={"view": self})
        return self.get_paginated_response(shown.data)

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(Conflicted(str(exc)) if isinstance(exc, Conflict) else exc)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        patch_cache_control(response, private=True)
        return super().finalize_response(request, response, *args, **kwargs)

    @cached_property
    def right(self) -> Right:
        """Where the address names no domain, editing any will do, and a key only reads."""
        user, key = self.request.user, self.request.auth
        if "slug" in self.kwargs:
            own = self.domain.right_of(user)
            return min(own, Right(key.right)) if isinstance(key, ApiKey) else own
        if key:
            return Right.READ
        if user.is_superuser:
            return Right.ADMIN
        return Right.EDIT if Domain.objects.editable_by(user).exists() else Right.READ

    @property
    def is_editor(self) -> bool:
        return self.right >= Right.EDIT


class EditorViews(DomainViews):
    needs = Right.EDIT


def documented(name: str, responses: Mapping[Any, Any], **details: Any) -> Any:
    errors = dict.fromkeys([400, 401, 403, 404], ErrorSerializer)
    return extend_schema(operation_id=name, responses={**responses, **errors}, **details)


def valid(form: Form) -> Form:
    """The page's own form has the last word, so that both follow the same rules."""
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return form


@contextmanager
def fault_of(field: str) -> Iterator[None]:
    """An action's refusal is put down to this field."""
    try:
        yield
    except ValidationError as error:
        raise ValidationError({field: error}) from error
