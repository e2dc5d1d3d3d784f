"""The leaderboards. A player appears on them by choosing a nickname."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import Max, Min
from django.utils import timezone

from apps.riddles.models import Player, Round
from apps.riddles.places import Place

SHOWN = 10
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Standing:
    player_id: UUID
    nickname: str
    figure: int


def best_rounds(place: Place, within: timedelta | None = None) -> list[Standing]:
    rounds = Round.objects.filter(domain=place, day=None, finished_at__isnull=False, score__gt=0)
    if within:
        rounds = rounds.filter(finished_at__gte=timezone.now() - within)
    named = rounds.exclude(player__nickname="").values("player", "player__nickname")
    best = named.annotate(best=Max("score"), since=Min("finished_at")).order_by("-best", "since")
    return [Standing(r["player"], r["player__nickname"], r["best"]) for r in best[:SHOWN]]


def longest_streaks() -> list[Standing]:
    yesterday = timezone.localdate() - timedelta(days=1)
    going = Player.objects.filter(solved_on__gte=yesterday).exclude(nickname="")
    return [Standing(p.pk, p.nickname, p.streak) for p in going.order_by("-streak", "pk")[:SHOWN]]


def strike_nickname(place: Place, player_id: UUID) -> None:
    """An editor can strike only those who have played in their domain."""
    players = Player.objects.filter(rounds__domain=place) if place else Player.objects.all()
    players.filter(pk=player_id).update(nickname="")
