"""Question templates, and queries."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import CountSerializer, EditorViews, documented, fault_of
from apps.bank.api.serializers import EntrySerializer
from apps.graph.actions import templates
from apps.graph.actions.query import draft_from_query, run_query
from apps.graph.api.triples import StatementSerializer
from apps.graph.listings import commonest
from apps.graph.models import Template
from wenqu.graph.asking.templates import SUBJECT


class RelationSerializer(s.Serializer[Any]):
    relation = s.CharField()


class TemplateSerializer(RelationSerializer):
    triples = s.IntegerField()
    pinned = s.CharField(allow_null=True)
    learned = s.CharField(allow_null=True)


class PinSerializer(RelationSerializer):
    text = s.CharField(help_text=f"A question with `{SUBJECT}` where the subject goes.")


class QuerySerializer(s.Serializer[None]):
    query = s.CharField(help_text="SPARQL or an S-expression. It is stopped after 10 seconds.")


class ResultSerializer(s.Serializer[Any]):
    answers = s.ListField(child=s.CharField())
    total = s.CharField(help_text="Of a count or a sum; otherwise empty.")
    triples = StatementSerializer(many=True)


@extend_schema(tags=["graph"])
class TemplateViews(EditorViews):
    queryset = Template.objects.none()

    @documented("listTemplates", {200: TemplateSerializer(many=True)})
    def list(self, request: Request, slug: str) -> Response:
        """Each relation, the commonest first, with how questions about it are worded."""
        relations = self.paged(commonest(self.domain, "relation"))
        return self.get_paginated_response(templates.with_templates(self.domain, relations))

    @documented("pinTemplate", {204: None}, request=PinSerializer)
    @action(detail=False, methods=["put"])
    def pinned(self, request: Request, slug: str) -> Response:
        """Fix a relation's wording. The next generation rewords untouched drafts."""
        given = self.given(PinSerializer)
        if not self.domain.triples.filter(relation=given["relation"]).exists():
            raise Http404
        with fault_of("text"):
            templates.pin(self.domain, given["relation"], given["text"], request.user)
        return Response(status=204)

    @documented("unpinTemplate", {204: None}, parameters=[RelationSerializer])
    @pinned.mapping.delete
    def unpin(self, request: Request, slug: str) -> Response:
        """Leave a relation's wording to the bot again."""
        templates.unpin(self.domain, self.given(RelationSerializer)["relation"])
        return Response(status=204)

    @documented("learnTemplates", {200: CountSerializer}, request=None)
    @action(detail=False, methods=["post"])
    def learn(self, request: Request, slug: str) -> Response:
        """Learn wordings from the published entries."""
        return Response({"count": templates.learn(self.domain)})


@extend_schema(tags=["graph"])
class QueryViews(EditorViews):
    queryset = Template.objects.none()

    @documented("runQuery", {200: ResultSerializer}, request=QuerySerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Run a query. It only reads."""
        with fault_of("query"):
            result = run_query(self.domain, self.given(QuerySerializer)["query"])
        return Response(ResultSerializer(result).data)

    @documented(
        "draftFromQuery", dict.fromkeys([200, 201], EntrySerializer), request=QuerySerializer
    )
    @action(detail=False, methods=["post"])
    def draft(self, request: Request, slug: str) -> Response:
        """Draft an entry that asks what the query does. 200 if the bank already has one."""
        with fault_of("query"):
            placed = draft_from_query(self.domain, self.given(QuerySerializer)["query"])
        return Response(EntrySerializer(placed.entry).data, 201 if placed.is_new else 200)
