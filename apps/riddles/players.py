"""A player is whoever holds the cookie. It is signed, so an id alone is no use."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from apps.riddles.models import Player

COOKIE = "wenqu_player"
KEPT = timedelta(days=365)


def known_player(request: HttpRequest) -> Player | None:
    pk = request.get_signed_cookie(COOKIE, None)
    return Player.objects.filter(pk=pk).first() if pk else None


def enrolled_player(request: HttpRequest) -> Player:
    """Pass the response through `remembering`."""
    return known_player(request) or Player.objects.create()


def remembering(player: Player, response: HttpResponse) -> HttpResponse:
    response.set_signed_cookie(
        COOKIE,
        str(player.pk),
        max_age=KEPT,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
