"""The way in: starting a round, the daily riddle and the leaderboards."""

from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from apps.chat.throttle import is_throttled
from apps.riddles import language
from apps.riddles.actions import standings
from apps.riddles.actions.deal import start_daily, start_round
from apps.riddles.actions.fetch import is_ready, require_models
from apps.riddles.forms import NicknameForm, StartForm, topics_of
from apps.riddles.hints import WORTH
from apps.riddles.models import Player, Round
from apps.riddles.places import Place, address, chosen_pack, for_keepers, for_players
from apps.riddles.players import enrolled_player, known_player, remembering
from wenqu.runtime.cache import ModelUnavailable


def check_pace(request: HttpRequest) -> None:
    if is_throttled(request):
        raise ValidationError(_("That was a lot at once. Wait a minute and try again."))


@for_players
@require_safe
def lobby(request: HttpRequest, place: Place) -> HttpResponse:
    player, today = known_player(request), timezone.localdate()
    pack = chosen_pack(request, place)
    rounds = player.rounds.all() if player else Round.objects.none()
    latest = rounds.filter(domain=place, day=None).order_by("started_at").last()
    context = {
        "domain": place,
        "player": player,
        "today": today,
        "pack": pack,
        "languages": language.names(),
        "is_ready": is_ready(pack),
        "topics": topics_of(pack),
        "modes": [(value, label, WORTH[value]) for value, label in Round.Mode.choices],
        "unfinished": latest if latest and latest.shown_turns().filter(is_right=None) else None,
        "daily": rounds.filter(day=today, language=pack.language).exclude(finished_at=None).first(),
    }
    return render(request, "riddles/lobby.html", context)


@for_players
@require_POST
def start(request: HttpRequest, place: Place) -> HttpResponse:
    form = StartForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("Choose a topic and a way to answer."))
        return redirect(address("riddles", place))
    pack = language.pack_for(form.cleaned_data.pop("language"))
    return _enter(request, place, lambda p: start_round(p, place, pack, **form.cleaned_data))


@for_players
@require_POST
def daily(request: HttpRequest, place: Place) -> HttpResponse:
    pack = language.pack_for(request.POST.get("language"))
    return _enter(request, place, lambda player: start_daily(player, pack))


def _enter(request: HttpRequest, place: Place, deal: Callable[[Player], Round]) -> HttpResponse:
    try:
        check_pace(request)
        player = enrolled_player(request)
        started = deal(player)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect(address("riddles", place))
    with suppress(ModelUnavailable):
        require_models(started.pack)
    return remembering(player, redirect(address("riddles-round", place, round_id=started.pk)))


@for_players
@require_safe
def board(request: HttpRequest, place: Place) -> HttpResponse:
    boards = [
        (_("Best rounds of the last seven days"), standings.best_rounds(place, standings.WEEK)),
        (_("Best rounds ever"), standings.best_rounds(place)),
    ]
    if place is None:
        boards.append((_("Days in a row"), standings.longest_streaks()))
    context = {"domain": place, "player": known_player(request), "boards": boards}
    return render(request, "riddles/board.html", context)


@for_players
@require_POST
def nickname(request: HttpRequest, place: Place) -> HttpResponse:
    player = known_player(request)
    form = NicknameForm(request.POST)
    if player is None:
        messages.error(request, _("Play a round first."))
    elif form.is_valid():
        Player.objects.filter(pk=player.pk).update(**form.cleaned_data)
    else:
        messages.error(request, str(form.errors["nickname"][0]))
    return redirect(address("riddles-board", place))


@for_keepers
@require_POST
def strike(request: HttpRequest, place: Place, player_id: UUID) -> HttpResponse:
    standings.strike_nickname(place, player_id)
    return redirect(address("riddles-board", place))
