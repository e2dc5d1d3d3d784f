"""The chat in another site's page. It sets and reads no cookie, so every visitor is anonymous."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from apps.channels.colours import palette
from apps.channels.models import Presence
from apps.chat.actions.ask import ask, new_conversation
from apps.chat.actions.rate import rate
from apps.chat.models import Exchange
from apps.chat.throttle import is_throttled
from apps.domains.access import readable_domain
from apps.insights.actions.forget import erase_conversation


def for_anyone(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @csrf_exempt
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        presence = Presence.of(readable_domain(AnonymousUser(), slug))
        chosen = request.GET.get("lang", "")
        language = chosen if chosen in dict(settings.LANGUAGES) else translation.get_language()
        with translation.override(language):
            return view(request, presence, **kwargs)

    return guarded


@for_anyone
@require_safe
@cache_control(no_cache=True)
def script(request: HttpRequest, presence: Presence) -> HttpResponse:
    colours = palette(presence.colour)
    options = {
        "frame": reverse("widget", args=[presence.domain.slug]),
        "origins": presence.allowed_origins,
        "name": str(presence),
        "brand": colours.brand,
        "ink": colours.ink,
    }
    text = render_to_string("channels/loader.js", {"settings": json.dumps(options)})
    return HttpResponse(text, "text/javascript; charset=utf-8")


@for_anyone
@require_safe
@cache_control(no_cache=True)
def style(request: HttpRequest, presence: Presence) -> HttpResponse:
    colours = palette(presence.colour)
    text = (
        f":root {{ --brand: {colours.brand}; --on-brand: {colours.ink}; "
        f"--accent: {colours.accent}; --navy: {colours.accent}; }}"
    )
    return HttpResponse(text, "text/css")


@for_anyone
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@xframe_options_exempt
def frame(request: HttpRequest, presence: Presence) -> HttpResponse:
    if request.method == "POST":
        return _answer(request, presence)
    response = _render("channels/frame.html", presence, {"conversation": new_conversation()})
    framers = " ".join(["'self'", *presence.allowed_origins])
    response["Content-Security-Policy"] = f"{settings.CONTENT_POLICY}; frame-ancestors {framers}"
    return response


@for_anyone
@require_POST
def rating(request: HttpRequest, presence: Presence, exchange_id: UUID) -> HttpResponse:
    given = request.POST.get("rating")
    if given not in Exchange.Rating.values:
        raise BadRequest
    rate(presence.domain, exchange_id, _conversation(request), Exchange.Rating(given))
    return _render("chat/rating.html", presence, {"exchange_id": exchange_id, "rating": given})


@for_anyone
@require_POST
def erase(request: HttpRequest, presence: Presence) -> HttpResponse:
    erase_conversation(presence.domain, _conversation(request))
    return HttpResponseClientRefresh()


def _answer(request: HttpRequest, presence: Presence) -> HttpResponse:
    if is_throttled(request):
        problem = _("That is a lot of questions at once. Please wait a moment.")
        return _render("channels/reply.html", presence, {"problem": problem}, 429)
    question = request.POST.get("question", "")
    try:
        turn = ask(presence.domain, question, Exchange.Channel.WIDGET, _conversation(request))
    except ValidationError as error:
        return _render("channels/reply.html", presence, {"problem": error.messages[0]}, 400)
    return _render("channels/reply.html", presence, {"turn": turn})


def _conversation(request: HttpRequest) -> str:
    return request.POST.get("conversation", "")


def _render(
    template: str, presence: Presence, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Without the request, so that the chat's forms ask for no CSRF cookie."""
    shared = {"presence": presence, "domain": presence.domain, "csrf_token": "unused"}
    return HttpResponse(render_to_string(template, shared | context), status=status)
