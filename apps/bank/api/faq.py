"""What everyone who may ask can see of the bank."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import DomainViews, WordsSerializer, documented
from apps.bank.models import Entry
from apps.bank.suggesting import suggestions
from apps.domains.rights import Right


class PublishedSerializer(s.ModelSerializer[Entry]):
    class Meta:
        model = Entry
        fields = ["id", "question", "answer", "document", "passage"]


class FaqFilterSerializer(WordsSerializer):
    document = s.CharField(required=False, help_text="A document's name.")


class SuggestionsSerializer(s.Serializer[Any]):
    questions = s.ListField(child=s.CharField())


@extend_schema(tags=["asking"])
class FaqViews(DomainViews):
    queryset = Entry.objects.none()
    needs = Right.READ

    @documented("listFaq", {200: PublishedSerializer(many=True)}, parameters=[FaqFilterSerializer])
    def list(self, request: Request, slug: str) -> Response:
        """The published questions and answers."""
        given = self.given(FaqFilterSerializer)
        entries = self.domain.entries.served().containing(given.pop("q"), self.domain.language)
        entries = entries.filter(**given).order_by("document", "passage__position", "pk")
        return self.listed(entries, PublishedSerializer)

    @documented("suggest", {200: SuggestionsSerializer}, parameters=[WordsSerializer])
    @action(detail=False)
    def suggestions(self, request: Request, slug: str) -> Response:
        """Published questions that complete what someone has begun to type."""
        return Response({"questions": suggestions(self.domain, self.given(WordsSerializer)["q"])})
