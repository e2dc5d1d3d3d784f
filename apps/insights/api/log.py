from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from apps.bank.api.base import DomainViews, EditorViews, documented, valid
from apps.bank.api.serializers import EntrySerializer
from apps.chat.models import Exchange
from apps.chat.serializers import ErrorSerializer
from apps.domains.rights import Right
from apps.insights.actions.checks import check_from
from apps.insights.actions.correct import correct, whole_question
from apps.insights.actions.forget import erase_conversation
from apps.insights.api.checks import CheckSerializer
from apps.insights.api.queries import parameters_of
from apps.insights.explanation import reasons
from apps.insights.filters import LogForm

A_PAGE = 100


class LoggedSerializer(s.ModelSerializer[Exchange]):
    conversation = s.CharField(source="conversation_digest", help_text="A digest of its id.")
    channel = s.CharField()
    outcome = s.CharField()
    rating = s.CharField(allow_blank=True)
    origin = s.CharField(allow_blank=True, help_text="What the filter calls `source`.")

    class Meta:
        model = Exchange
        fields = [
            *("id", "created_at", "conversation", "channel", "question", "outcome", "origin"),
            *("confidence", "rating", "milliseconds", "reply"),
        ]


class ExplainedSerializer(LoggedSerializer):
    reasons = s.SerializerMethodField()

    class Meta:
        model = Exchange
        fields = [*LoggedSerializer.Meta.fields, "trace", "reasons"]

    def get_reasons(self, exchange: Exchange) -> list[str]:
        return reasons(exchange)


class LogCorrectionSerializer(s.Serializer[None]):
    answer = s.CharField()
    question = s.CharField(required=False, help_text="Default: the question as it was understood.")
    revision = s.IntegerField(default=0, help_text="Of the entry that has this question, if any.")


class ErasureSerializer(s.Serializer[None]):
    conversation = s.CharField(max_length=100)


class ErasedSerializer(s.Serializer[None]):
    erased = s.IntegerField()


class ByTime(BasePagination):
    """Describes a page of the log, which has no count."""

    def get_paginated_response_schema(self, schema: Any) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"next": link, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}


@extend_schema(tags=["logs"])
class LogViews(EditorViews):
    queryset = Exchange.objects.none()
    pagination_class: Any = ByTime
    lookup_value_regex = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

    @documented("listLogs", {200: LoggedSerializer(many=True)}, parameters=parameters_of(LogForm))
    def list(self, request: Request, slug: str) -> Response:
        """Questions and replies, newest first. Follow `next` until it is null."""
        form = valid(LogForm([self.domain], request.query_params))
        page = form.search().page(form.cleaned_data["before"], A_PAGE)
        link = page.next and replace_query_param(
            request.build_absolute_uri(), "before", str(page.next)
        )
        return Response({"next": link, "results": LoggedSerializer(page.exchanges, many=True).data})

    @documented("getLog", {200: ExplainedSerializer})
    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        """One reply, and why it was given."""
        return Response(ExplainedSerializer(get_object_or_404(self.domain.exchanges, pk=pk)).data)

    @documented(
        "correctLog", {200: EntrySerializer, 409: ErrorSerializer}, request=LogCorrectionSerializer
    )
    @action(detail=True, methods=["post"])
    def correct(self, request: Request, slug: str, pk: str) -> Response:
        """Publish the right answer to this question."""
        exchange = get_object_or_404(self.domain.exchanges, pk=pk)
        given = self.given(LogCorrectionSerializer)
        question = given.get("question") or whole_question(exchange)
        entry = correct(exchange, question, given["answer"], given["revision"], request.user)
        return Response(EntrySerializer(entry).data)

    @documented("keepLogAsCheck", {201: CheckSerializer}, request=None)
    @action(detail=True, methods=["post"])
    def keep(self, request: Request, slug: str, pk: str) -> Response:
        """Make it a check that expects what the bot did."""
        check = check_from(get_object_or_404(self.domain.exchanges, pk=pk))
        return Response(CheckSerializer(check).data, 201)


@extend_schema(tags=["logs"])
class ErasureViews(DomainViews):
    needs = Right.ASK

    @documented("eraseConversation", {200: ErasedSerializer}, request=ErasureSerializer)
    def erase(self, request: Request, slug: str) -> Response:
        """Erase a conversation from the log. Only its asker knows its id."""
        erased = erase_conversation(self.domain, **self.given(ErasureSerializer))
        return Response({"erased": erased})
