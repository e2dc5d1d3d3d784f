"""A round, riddle by riddle. Only its player sees it, and never further than the next riddle."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from apps.riddles import hints
from apps.riddles.actions import play
from apps.riddles.actions.fetch import StillFetching
from apps.riddles.actions.machine import play_machine
from apps.riddles.models import Round, Turn
from apps.riddles.places import Place, address, for_players
from apps.riddles.players import known_player
from wenqu.runtime.cache import ModelUnavailable


@for_players
@require_safe
def resume(request: HttpRequest, place: Place, round_id: UUID) -> HttpResponse:
    """Goes to the next riddle, or shows how the round ended."""
    played = _own_round(request, place, round_id)
    turns = list(played.shown_turns())
    if waiting := next((turn for turn in turns if turn.is_open), None):
        return redirect(address("riddles-turn", place, round_id=round_id, number=waiting.number))
    if not turns:
        return redirect(address("riddles", place))
    play.finish(played)
    is_fetching = _let_machine_play(turns)
    context = _scene(played, turns) | {
        "is_fetching": is_fetching,
        "solved": sum(bool(turn.is_right) for turn in turns),
        "machine_played": all(turn.machine is not None for turn in turns),
    }
    return render(request, "riddles/result.html", context)


@for_players
@require_http_methods(["GET", "HEAD", "POST"])
def turn(request: HttpRequest, place: Place, round_id: UUID, number: int) -> HttpResponse:
    played = _own_round(request, place, round_id)
    turns = list(played.shown_turns())
    shown, fault = _reached(turns, number), ""
    if shown is None:
        return redirect(address("riddles-round", place, round_id=round_id))
    if request.method == "POST":
        try:
            _move(shown, request)
            return redirect(request.path)
        except ValidationError as error:
            fault = error.messages[0]
    context = _scene(played, turns) | {
        "turn": shown,
        "fault": fault,
        "position": turns.index(shown) + 1,
        "asking": hints.asking(shown),
        "hints": hints.hints_for(shown),
        "worth": hints.worth(shown),
        "is_last": not any(other.is_open for other in turns),
    }
    return render(request, "riddles/turn.html", context)


@for_players
@require_safe
def machine(request: HttpRequest, place: Place, round_id: UUID, number: int) -> HttpResponse:
    """Apart from the guess, so that a player never waits for the machine."""
    played = _own_round(request, place, round_id)
    turns = list(played.shown_turns())
    shown = _reached(turns, number)
    if shown is None or shown.is_open:
        raise Http404
    context = {"turn": shown, "is_fetching": _let_machine_play([shown])}
    return render(request, "riddles/machine_played.html", _scene(played, turns) | context)


def _let_machine_play(turns: list[Turn]) -> bool:
    """Whether it is still waiting for its model."""
    try:
        for turn in turns:
            play_machine(turn)
    except ModelUnavailable as error:
        return isinstance(error, StillFetching)
    return False


def _move(turn: Turn, request: HttpRequest) -> None:
    if "hint" in request.POST:
        play.buy_hint(turn, request.POST.get("hint", ""))
    else:
        play.guess(turn, None if "pass" in request.POST else request.POST.get("guess", "").strip())


def _own_round(request: HttpRequest, place: Place, round_id: UUID) -> Round:
    rounds = Round.objects.select_related("domain", "player")
    return get_object_or_404(rounds, pk=round_id, domain=place, player=known_player(request))


def _reached(turns: list[Turn], number: int) -> Turn | None:
    for turn in turns:
        if turn.number == number:
            return turn
        if turn.is_open:
            break
    return None


def _scene(played: Round, turns: list[Turn]) -> dict[str, Any]:
    return {
        "domain": played.domain,
        "round": played,
        "pack": played.pack,
        "player": played.player,
        "turns": turns,
        "machine_score": sum(turn.machine_points for turn in turns),
    }
