"""Adding, changing and reviewing riddles."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from apps.riddles.models import Daily, Player, Riddle, RiddleQuerySet
from apps.riddles.places import Place

# Players' riddles that may wait for review: from one player, and in one place.
WAITING_EACH, WAITING_IN_ALL = 20, 1000


def save_riddle(riddle: Riddle) -> None:
    """Turns that were dealt with the old answer among their choices are withdrawn."""
    changed = Riddle.objects.filter(pk=riddle.pk).exclude(answer=riddle.answer)
    try:
        with transaction.atomic():
            if riddle.pk and changed.exists():
                riddle.turns.filter(is_right=None).delete()
                Daily.objects.filter(riddle=riddle).delete()
            riddle.settle().save()
    except IntegrityError as error:
        raise ValidationError(_("This riddle is already here.")) from error


def offer_riddle(riddle: Riddle, place: Place, player: Player) -> None:
    """A player's riddle waits for an editor."""
    waiting = Riddle.objects.filter(
        domain=place, origin=Riddle.Origin.PLAYER, status=Riddle.Status.DRAFT
    )
    if waiting.filter(author=player).count() >= WAITING_EACH or waiting.count() >= WAITING_IN_ALL:
        raise ValidationError(_("The editors have many riddles to read. Send this one later."))
    riddle.domain, riddle.author = place, player
    riddle.origin, riddle.status = Riddle.Origin.PLAYER, Riddle.Status.DRAFT
    save_riddle(riddle)


def decide(riddles: RiddleQuerySet, decision: str) -> int:
    """`decision` is a status, or "delete". Gives how many it touched."""
    if decision == "delete":
        return riddles.delete()[1].get(Riddle._meta.label, 0)
    if decision not in Riddle.Status.values:
        raise ValidationError(_("Choose what to do with the riddles."))
    return riddles.update(status=decision)
