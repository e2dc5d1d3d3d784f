"""Each domain as a model, for any client that speaks OpenAI's API."""

from typing import Any

from django.http import Http404, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.address import client_address
from apps.bank.api.base import AlwaysJSON, fault_of
from apps.channels.completions import Completion, CompletionRequestSerializer
from apps.channels.keys import Caller, caller_of
from apps.channels.language import speaking_to
from apps.channels.models import Presence
from apps.channels.plain_text import as_text
from apps.chat.actions.ask import Turn, ask
from apps.chat.models import Exchange
from apps.chat.throttle import seconds_to_wait
from apps.domains.models import Domain
from wenqu.answering.reply import Outcome
from wenqu.conversation.history import last_question
from wenqu.packs import Pack

ERROR_TYPES = {429: "rate_limit_error", 500: "server_error", 503: "server_error"}


def error_body(status: int, code: str, detail: str, field: str | None = None) -> dict[str, Any]:
    kind = ERROR_TYPES.get(status, "invalid_request_error")
    return {"error": {"message": detail, "type": kind, "param": field, "code": code}}


class OpenAIView(APIView):
    authentication_classes = []
    content_negotiation_class = AlwaysJSON
    # OpenAI's own reference describes these.
    schema = None
    caller: Caller

    def perform_authentication(self, request: Request) -> None:
        self.caller = caller_of(request.headers.get("Authorization", ""))

    def get_authenticate_header(self, request: Request) -> str:
        return "Bearer"

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Http404):
            message = _("There is no such model. A members-only domain needs its key.")
            exc = exceptions.NotFound(message, "model_not_found")
        response = super().handle_exception(exc)
        response.data = error_body(response.status_code, **response.data)
        return response


class ModelsView(OpenAIView):
    def get(self, request: Request) -> Response:
        return Response({"object": "list", "data": list(map(_model, self.caller.domains()))})


class ModelView(OpenAIView):
    def get(self, request: Request, model: str) -> Response:
        return Response(_model(self.caller.domain(model)))


class ChatView(OpenAIView):
    def post(self, request: Request) -> HttpResponseBase:
        checked = CompletionRequestSerializer(data=request.data)
        checked.is_valid(raise_exception=True)
        given = checked.validated_data
        domain = self.caller.domain(given["model"])
        with speaking_to(domain, given["messages"][-1]):
            turn = self._ask(domain, given["messages"])
            text = as_text(turn.reply, Presence.of(domain).hand_over)
        if turn.reply.outcome is Outcome.UNAVAILABLE:
            return Response(error_body(503, "unavailable", text), 503)
        completion = Completion(domain.slug, turn, text)
        if not given["stream"]:
            return Response(completion.whole())
        events = completion.events((given["stream_options"] or {}).get("include_usage", False))
        headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
        return StreamingHttpResponse(events, "text/event-stream", headers=headers)

    def _ask(self, domain: Domain, said: list[str]) -> Turn:
        user = self.caller.user_in(domain.slug)
        if user.is_anonymous and (wait := seconds_to_wait(str(client_address(self.request)))):
            raise exceptions.Throttled(wait)
        previous = last_question(said[:-1], Pack(domain.language))
        with fault_of("messages"):
            return ask(domain, said[-1], Exchange.Channel.OPENAI, user=user, previous=previous)


def _model(domain: Domain) -> dict[str, Any]:
    created = int(domain.created_at.timestamp())
    standard = {"id": domain.slug, "object": "model", "created": created, "owned_by": "wenqu"}
    return standard | {"name": domain.name, "description": domain.description}
