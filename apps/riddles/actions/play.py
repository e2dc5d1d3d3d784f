"""A player's moves. Each holds the player's row, so a doubled request counts once."""

from datetime import timedelta
from math import exp

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.riddles import language
from apps.riddles.hints import WORTH, hints_for, worth
from apps.riddles.models import Player, Riddle, Round, Turn

MAX_GUESS = 100
# How far one result moves a rating, as in Elo's system.
PLAYER_STEP, RIDDLE_STEP = 0.25, 0.15


@transaction.atomic
def buy_hint(turn: Turn, name: str) -> None:
    _hold(turn)
    if name not in {hint.name for hint in hints_for(turn)}:
        raise ValidationError(_("This riddle has no such hint."))
    if turn.is_open and name not in turn.hints:
        turn.hints.append(name)
        turn.save(update_fields=["hints"])


@transaction.atomic
def guess(turn: Turn, given: str | None) -> None:
    """None passes. Only the first guess counts."""
    player = _hold(turn)
    if not turn.is_open:
        return
    if given is not None:
        _check(turn, given)
    turn.given = given or ""
    turn.is_right = is_right(turn, turn.given)
    turn.points = worth(turn) if turn.is_right else 0
    _rate(player, turn)
    turn.save(update_fields=["given", "is_right", "points"])
    Round.objects.filter(pk=turn.round_id).update(score=F("score") + turn.points)
    if turn.is_right and turn.round.day == timezone.localdate():
        _extend_streak(player)
    player.save(update_fields=["skill", "streak", "solved_on"])
    finish(turn.round)


def is_right(turn: Turn, given: str) -> bool:
    if turn.choices:
        return given in turn.riddle.answers
    return language.accepts(turn.riddle.answers, given, turn.riddle.pack)


def finish(played: Round) -> None:
    """Marks it finished if no riddle in it is left to guess."""
    if not played.shown_turns().filter(is_right=None).exists():
        Round.objects.filter(pk=played.pk, finished_at=None).update(finished_at=timezone.now())


def _hold(turn: Turn) -> Player:
    player = Player.objects.select_for_update().get(pk=turn.round.player_id)
    turn.refresh_from_db(fields=["hints", "is_right"])
    return player


def _check(turn: Turn, given: str) -> None:
    if turn.choices and given not in turn.choices:
        raise ValidationError(_("Pick one of the choices."))
    if not language.is_worded(given) or len(given) > MAX_GUESS or "\0" in given:
        raise ValidationError(_("Type a short answer."))


def _rate(player: Player, turn: Turn) -> None:
    """Only a first meeting says how hard a riddle is. One solved with hints is partly solved."""
    if turn.riddle.turns.filter(round__player=player, is_right__isnull=False).exists():
        return
    luck = 1 / len(turn.choices) if turn.choices else 0
    expected = luck + (1 - luck) / (1 + exp(turn.riddle.difficulty - player.skill))
    surprise = turn.points / WORTH[turn.round.mode] - expected
    player.skill += PLAYER_STEP * surprise
    Riddle.objects.filter(pk=turn.riddle_id).update(
        difficulty=F("difficulty") - RIDDLE_STEP * surprise,
        plays=F("plays") + 1,
        solved=F("solved") + int(bool(turn.is_right)),
    )


def _extend_streak(player: Player) -> None:
    today = timezone.localdate()
    if player.solved_on != today:
        unbroken = player.solved_on == today - timedelta(days=1)
        player.streak, player.solved_on = player.streak + 1 if unbroken else 1, today
