"""Anyone can start a round, so those that are never finished must not pile up."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from apps.riddles.models import Player, Round

KEPT = timedelta(days=30)
BATCH = 500


@transaction.atomic
def forget_abandoned() -> None:
    """A player who has nothing else here goes with them."""
    stale = Round.objects.filter(finished_at=None, started_at__lt=timezone.now() - KEPT)
    players = dict(stale.values_list("pk", "player")[:BATCH])
    Round.objects.filter(pk__in=players).delete()
    Player.objects.filter(pk__in=players.values(), rounds=None, riddles=None).delete()
