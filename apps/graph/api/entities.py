from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import EditorViews, WordsSerializer, documented, fault_of
from apps.domains.rights import Right
from apps.graph.actions import entities
from apps.graph.listings import neighbours, subjects
from apps.graph.models import Alias, Triple
from wenqu.graph.files.batch import tidy


class EntityNameSerializer(s.Serializer[Any]):
    entity = s.CharField()


class EntitySerializer(s.Serializer[Any]):
    entity = s.CharField(source="subject")
    triples = s.IntegerField(source="count", help_text="Of which it is the subject.")


class MergeSerializer(EntityNameSerializer):
    into = s.CharField(help_text="Another entity, or a new name.")


class AliasSerializer(EntityNameSerializer):
    id = s.IntegerField(read_only=True)
    name = s.CharField()


class AliasFilterSerializer(s.Serializer[None]):
    entity = s.CharField(required=False)


@extend_schema(tags=["graph"])
class EntityViews(EditorViews):
    queryset = Triple.objects.none()
    needs_for = {"list": Right.READ}

    @documented("listEntities", {200: EntitySerializer(many=True)}, parameters=[WordsSerializer])
    def list(self, request: Request, slug: str) -> Response:
        """The subjects of triples, found by any of their names."""
        return self.listed(
            subjects(self.domain, self.given(WordsSerializer)["q"]), EntitySerializer
        )

    @documented("mergeEntity", {200: EntityNameSerializer}, request=MergeSerializer)
    @action(detail=False, methods=["post"])
    def merge(self, request: Request, slug: str) -> Response:
        """Rename an entity, or join it to another. Its old name becomes an alias."""
        given = self.given(MergeSerializer)
        neighbours(self.domain, given["entity"])
        with fault_of("into"):
            name = entities.merge(self.domain, given["entity"], given["into"], request.user)
        return Response({"entity": name})


@extend_schema(tags=["graph"])
class AliasViews(EditorViews):
    queryset = Alias.objects.none()
    needs_for = {"list": Right.READ}

    @documented(
        "listAliases", {200: AliasSerializer(many=True)}, parameters=[AliasFilterSerializer]
    )
    def list(self, request: Request, slug: str) -> Response:
        """The other names of entities."""
        rows = self.domain.aliases.filter(**self.given(AliasFilterSerializer))
        return self.listed(rows.order_by("pk"), AliasSerializer)

    @documented("addAlias", {201: AliasSerializer}, request=AliasSerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Give an entity another name."""
        given = self.given(AliasSerializer)
        neighbours(self.domain, given["entity"])
        with fault_of("name"):
            entities.add_alias(self.domain, given["entity"], given["name"], request.user)
        alias = self.domain.aliases.get(entity=given["entity"], name=tidy(given["name"]))
        return Response(AliasSerializer(alias).data, 201)

    @documented("deleteAlias", {204: None})
    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Take a name away."""
        entities.remove_alias(get_object_or_404(self.domain.aliases, pk=pk))
        return Response(status=204)
