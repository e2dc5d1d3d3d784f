import math
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from apps.bank.api.base import EditorViews, documented
from apps.domains.rights import Right
from apps.insights.actions.forget import keep_logs_for
from apps.insights.actions.terms import set_term
from apps.insights.caution import BOLDEST, WARIEST, caution_of, set_caution, trades, usual_caution
from apps.insights.models import MOST_KEPT_DAYS, Policy, Term
from apps.insights.trials import finished


class TradeSerializer(s.Serializer[Any]):
    level = s.FloatField()
    total = s.IntegerField()
    right = s.IntegerField()
    wrong = s.IntegerField()


class CautionSerializer(s.Serializer[Any]):
    least_confidence = s.FloatField(
        min_value=BOLDEST, max_value=WARIEST, allow_null=True, help_text="Send null for the usual."
    )
    usual = s.FloatField(read_only=True)
    trades = TradeSerializer(many=True, read_only=True)

    def validate_least_confidence(self, least: float | None) -> float | None:
        # Not a number passes every comparison.
        if least is not None and math.isnan(least):
            self.fields["least_confidence"].fail("invalid")
        return least


class RetentionSerializer(s.Serializer[Policy]):
    keep_days = s.IntegerField(
        min_value=1, max_value=MOST_KEPT_DAYS, allow_null=True, help_text="Null is for ever."
    )


class DatesSerializer(s.Serializer[Term]):
    first_day = s.DateField(allow_null=True)
    last_day = s.DateField(allow_null=True)


@extend_schema(tags=["checks"])
class CautionViews(EditorViews):
    @documented("getCaution", {200: CautionSerializer})
    def retrieve(self, request: Request, slug: str) -> Response:
        """The confidence that an answer needs, and the checks' answers at each level."""
        levels = {"least_confidence": caution_of(self.domain), "usual": usual_caution(self.domain)}
        measured = trades(finished(self.domain).first())
        return Response(CautionSerializer(levels | {"trades": measured}).data)

    @documented("setCaution", {200: CautionSerializer}, request=CautionSerializer)
    def update(self, request: Request, slug: str) -> Response:
        """Set the confidence that an answer needs."""
        set_caution(self.domain, self.given(CautionSerializer)["least_confidence"])
        return self.retrieve(request, slug)


@extend_schema(tags=["logs"])
class RetentionViews(EditorViews):
    needs_for = {"update": Right.ADMIN}

    @documented("getRetention", {200: RetentionSerializer})
    def retrieve(self, request: Request, slug: str) -> Response:
        """How long logs are kept."""
        return Response(RetentionSerializer(Policy.of(self.domain)).data)

    @documented("setRetention", {200: RetentionSerializer}, request=RetentionSerializer)
    def update(self, request: Request, slug: str) -> Response:
        """Set how long logs are kept. Only an admin can."""
        keep_logs_for(self.domain, self.given(RetentionSerializer)["keep_days"])
        return self.retrieve(request, slug)


@extend_schema(tags=["checks"])
class TermViews(EditorViews):
    @documented("getDatesInForce", {200: DatesSerializer})
    def retrieve(self, request: Request, slug: str, pk: int) -> Response:
        """The first and last day on which the document is in force."""
        document = get_object_or_404(self.domain.documents, pk=pk)
        return Response(
            DatesSerializer(Term.objects.filter(document=document).first() or Term()).data
        )

    @documented("setDatesInForce", {200: DatesSerializer}, request=DatesSerializer)
    def update(self, request: Request, slug: str, pk: int) -> Response:
        """Set them. Null leaves that end open."""
        set_term(get_object_or_404(self.domain.documents, pk=pk), **self.given(DatesSerializer))
        return self.retrieve(request, slug, pk)
