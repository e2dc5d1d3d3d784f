from typing import Any

from django.db.models import Q
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import CountSerializer, EditorViews, documented, valid
from apps.domains.rights import Right
from apps.graph.actions.triples import add_triple, change_triple, checked, delete_triples
from apps.graph.forms import TripleForm
from apps.graph.listings import commonest
from apps.graph.models import Triple, target_of
from wenqu.graph import triple as engine


class StatementSerializer(s.Serializer[Any]):
    subject = s.CharField()
    relation = s.CharField()
    object = s.CharField(help_text="Several names, one on each line, become several triples.")


class TripleSerializer(s.ModelSerializer[Triple]):
    class Meta:
        model = Triple
        fields = ["id", "subject", "relation", "object", "source"]


class SavedSerializer(s.Serializer[Any]):
    triples = TripleSerializer(many=True)


class TripleFilterSerializer(s.Serializer[None]):
    entity = s.CharField(required=False, help_text="As subject or as object.")
    subject = s.CharField(required=False)
    relation = s.CharField(required=False)


class SourceNameSerializer(s.Serializer[Any]):
    source = s.CharField(help_text="The file that triples came from.")  # type: ignore[assignment]


class SourceSerializer(SourceNameSerializer, CountSerializer):
    pass


@extend_schema(tags=["graph"])
class TripleViews(EditorViews):
    queryset = Triple.objects.none()
    needs_for = {"list": Right.READ, "retrieve": Right.READ}

    @documented(
        "listTriples", {200: TripleSerializer(many=True)}, parameters=[TripleFilterSerializer]
    )
    def list(self, request: Request, slug: str) -> Response:
        """The graph's triples, oldest first."""
        given, rows = self.given(TripleFilterSerializer), self.domain.triples.order_by("pk")
        if entity := given.pop("entity", ""):
            rows = rows.filter(Q(subject=entity) | Q(target=target_of(entity)))
        return self.listed(rows.filter(**given), TripleSerializer)

    @documented("addTriple", {201: SavedSerializer}, request=StatementSerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Add a triple. Adding one that is there changes nothing."""
        triple = valid(TripleForm(self.given(StatementSerializer))).triple
        add_triple(self.domain, triple, request.user)
        return self._saved(triple, 201)

    @documented("getTriple", {200: TripleSerializer})
    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        """A triple."""
        return Response(TripleSerializer(get_object_or_404(self.domain.triples, pk=pk)).data)

    @documented("changeTriple", {200: SavedSerializer}, request=StatementSerializer)
    def update(self, request: Request, slug: str, pk: str) -> Response:
        """Change a triple, which gives it a new id. Entries that rest on it return to review."""
        row = get_object_or_404(self.domain.triples, pk=pk)
        triple = valid(TripleForm(self.given(StatementSerializer))).triple
        change_triple(self.domain, row.pk, triple, request.user)
        return self._saved(triple, 200)

    @documented("deleteTriple", {204: None})
    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Delete a triple."""
        row = get_object_or_404(self.domain.triples, pk=pk)
        delete_triples(self.domain, self.domain.triples.filter(pk=row.pk), request.user)
        return Response(status=204)

    @documented("listSources", {200: SourceSerializer(many=True)})
    @action(detail=False)
    def sources(self, request: Request, slug: str) -> Response:
        """How many triples each file gave. Files are uploaded as documents are."""
        return self.listed(commonest(self.domain, "source"), SourceSerializer)

    @documented("deleteSource", {200: CountSerializer}, parameters=[SourceNameSerializer])
    @sources.mapping.delete
    def remove_source(self, request: Request, slug: str) -> Response:
        """Delete all the triples that came from one file."""
        rows = self.domain.triples.filter(**self.given(SourceNameSerializer))
        return Response({"count": delete_triples(self.domain, rows, request.user)})

    def _saved(self, given: engine.Triple, status: int) -> Response:
        facts = checked(self.domain, given)
        rows = self.domain.triples.ending_at(fact.object for fact in facts).order_by("pk")
        rows = rows.filter(subject=facts[0].subject, relation=facts[0].relation)
        return Response(SavedSerializer({"triples": rows}).data, status)
