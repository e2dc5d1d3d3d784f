from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import AnonRateThrottle
from rest_framework.views import APIView

from apps.bank.api.base import fault_of
from apps.chat.actions.ask import ask
from apps.chat.actions.rate import rate
from apps.chat.actions.search import as_found, search_passages
from apps.chat.models import Exchange
from apps.chat.serializers import (
    ErrorSerializer,
    FoundSerializer,
    QuestionSerializer,
    RatingSerializer,
    ReplySerializer,
    SearchSerializer,
)
from apps.domains.access import readable_domain
from wenqu.answering.reply import Outcome

ERRORS = dict.fromkeys([400, 401, 404], ErrorSerializer)


class AskView(APIView):
    throttle_classes = [AnonRateThrottle]

    @extend_schema(
        operation_id="ask",
        tags=["asking"],
        request=QuestionSerializer,
        responses={200: ReplySerializer, **ERRORS, 429: ErrorSerializer, 503: ReplySerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Ask a domain's documents a question."""
        domain = readable_domain(request.user, slug)
        asked = QuestionSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        question = asked.validated_data["question"]
        conversation = asked.validated_data.get("conversation") or ""
        with fault_of("question"):
            turn = ask(domain, question, Exchange.Channel.API, conversation, request.user)
        return Response(turn.as_json(), 503 if turn.reply.outcome is Outcome.UNAVAILABLE else 200)


class RatingView(APIView):
    @extend_schema(
        operation_id="rate",
        tags=["asking"],
        request=RatingSerializer,
        responses={204: None, **ERRORS},
    )
    def put(self, request: Request, slug: str, exchange_id: UUID) -> Response:
        """Give a reply a thumb up or down. Only its asker can."""
        domain = readable_domain(request.user, slug)
        given = RatingSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        rate(domain, exchange_id, **given.validated_data)
        return Response(status=204)


class SearchView(APIView):
    throttle_classes = [AnonRateThrottle]

    @extend_schema(
        operation_id="search",
        tags=["asking"],
        parameters=[SearchSerializer],
        responses={200: FoundSerializer, **ERRORS, 429: ErrorSerializer, 503: ErrorSerializer},
    )
    def get(self, request: Request, slug: str) -> Response:
        """The passages nearest to some words, best first. They may not hold an answer."""
        domain = readable_domain(request.user, slug)
        given = SearchSerializer(data=request.query_params)
        given.is_valid(raise_exception=True)
        with fault_of("q"):
            found = search_passages(
                domain, given.validated_data["q"], given.validated_data["limit"]
            )
        return Response({"passages": list(map(as_found, found))})
