"""Starting a round: riddles that suit the player, and wrong choices that could be right."""

import random
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.riddles import language
from apps.riddles.models import CHOICES, Daily, Player, Riddle, RiddleQuerySet, Round, Turn
from apps.riddles.places import Place
from wenqu.packs import Pack
from wenqu.riddles import load_solver
from wenqu.riddles.glyphs import parts
from wenqu.riddles.making import lookalikes

TURNS = 10
# A round is chosen from this many riddles, drawn at random, and so are its wrong choices.
DRAWN = 500
# Riddles are dealt this far below a player's skill, so that about two in three are solved.
KINDNESS = 0.7
SPREAD = 0.8


def start_round(player: Player, place: Place, pack: Pack, mode: str, topic: str = "") -> Round:
    """A domain's own riddles come first, and the site's fill the round."""
    pool = Riddle.objects.playable_in(place).filter(language=pack.language)
    wanted = pool.on_topic(topic).exclude(days__day=timezone.localdate())
    riddles = _suited(wanted.about(place), player, TURNS) if place else []
    riddles += _suited(wanted.exclude(pk__in=[r.pk for r in riddles]), player, TURNS - len(riddles))
    if not riddles:
        raise ValidationError(_("There are no riddles to play here yet."))
    others = drawn_from(pool) if mode == Round.Mode.CHOOSE else None
    turns = [
        Turn(number=number, riddle=riddle, choices=choices_for(riddle, others) if others else [])
        for number, riddle in enumerate(sorted(riddles, key=lambda r: r.difficulty), 1)
    ]
    with transaction.atomic():
        started = Round.objects.create(
            player=player, domain=place, language=pack.language, mode=mode, topic=topic
        )
        for turn in turns:
            turn.round = started
        Turn.objects.bulk_create(turns)
    return started


def start_daily(player: Player, pack: Pack) -> Round:
    """Asking again on the same day gives the same round."""
    daily = todays(pack)
    if daily is None:
        raise ValidationError(_("There are no riddles to play here yet."))
    with transaction.atomic():
        started, is_new = Round.objects.get_or_create(
            player=player,
            day=daily.day,
            language=daily.language,
            defaults={"mode": Round.Mode.CHOOSE},
        )
        if is_new or (started.finished_at is None and not started.shown_turns().exists()):
            started.turns.all().delete()
            started.turns.create(number=1, riddle=daily.riddle, choices=daily.choices)
    return started


def todays(pack: Pack) -> Daily | None:
    """The same for everyone. It is one of the site's own, and none recurs until all have run."""
    today = {"day": timezone.localdate(), "language": pack.language}
    pool = Riddle.objects.published().filter(domain=None, language=pack.language)
    if daily := Daily.objects.filter(**today, riddle__in=pool).first():
        return daily
    Daily.objects.filter(**today).exclude(riddle__in=pool).delete()
    drawn = drawn_from(pool)
    last_run = dict(Daily.objects.order_by("day").values_list("riddle", "day"))
    fresh = sorted(drawn, key=lambda r: last_run[r.pk].toordinal() if r.pk in last_run else 0)
    riddle = next((r for r in fresh if not _is_seen(r)), None)
    if riddle is None:
        return None
    chosen = {"riddle": riddle, "choices": choices_for(riddle, drawn)}
    return Daily.objects.get_or_create(**today, defaults=chosen)[0]


def drawn_from(pool: RiddleQuerySet) -> list[Riddle]:
    return list(pool.order_by("?")[:DRAWN])


def _suited(pool: RiddleQuerySet, player: Player, count: int) -> list[Riddle]:
    """New to the player where that can be, and never one that the machine was trained on."""
    met = Turn.objects.filter(riddle=OuterRef("pk"), round__player=player, is_right__isnull=False)
    drawn = list(pool.annotate(met=Exists(met)).order_by("met", "?")[:DRAWN]) if count else []
    target = player.skill - KINDNESS
    drawn.sort(key=lambda r: (r.met, abs(r.difficulty - target) + random.gauss(0, SPREAD)))
    chosen: dict[str, Riddle] = {}
    for riddle in drawn:
        if len(chosen) < count and not _is_seen(riddle):
            chosen.setdefault(riddle.answer, riddle)
    return list(chosen.values())


def _is_seen(riddle: Riddle) -> bool:
    return load_solver(riddle.language).has_seen(riddle.text)


def choices_for(riddle: Riddle, others: Sequence[Riddle]) -> list[str]:
    """Its own wrong choices, then characters like its answer, then similar riddles' answers."""
    alike = sorted(others, key=lambda other: (_likeness(riddle, other), random.random()))
    borrowed = [other.answer for other in reversed(alike) if not _could_be_right(riddle, other)]
    own = random.sample(riddle.distractors, len(riddle.distractors))
    choices = [riddle.answer]
    for choice in [*own, *_near_misses(riddle), *borrowed]:
        taken = [*riddle.variants, *choices]
        if len(choices) < CHOICES and not language.is_among(taken, choice, riddle.pack):
            choices.append(choice)
    return random.sample(choices, len(choices))


def _near_misses(riddle: Riddle) -> list[str]:
    if riddle.kind != Riddle.Kind.CHARACTER:
        return []
    groups = lookalikes(riddle.answer, riddle.pack)
    unquoted = [[c for c in group if c not in riddle.text] for group in groups]
    return [c for group in unquoted for c in random.sample(group, min(2, len(group)))]


def _likeness(riddle: Riddle, other: Riddle) -> tuple[bool, ...]:
    return (
        other.kind == riddle.kind,
        other.category == riddle.category,
        (other.theme, other.domain_id) == (riddle.theme, riddle.domain_id),
        riddle.kind == Riddle.Kind.IDIOM and not set(riddle.answer).isdisjoint(other.answer),
    )


def _could_be_right(riddle: Riddle, other: Riddle) -> bool:
    """Another name for the answer, or its parts in another order: 杏 and 呆."""
    if riddle.answer in other.variants:
        return True
    own = parts(riddle.answer) if riddle.kind == Riddle.Kind.CHARACTER else None
    return bool(own) and own == parts(other.answer)
