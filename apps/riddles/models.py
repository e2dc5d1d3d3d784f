import uuid
from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.domains.models import Domain
from apps.riddles import language
from wenqu.packs import Pack
from wenqu.runtime.cache import DEFAULT_LANGUAGE
from wenqu.text.phrases import scaled

MAX_TEXT, MAX_ANSWER, MAX_CATEGORY, MAX_NICKNAME = 600, 30, 30, 16
# Of Chinese characters: a riddle with more than these is printed small.
LONG = 60
CHOICES = 5
# In log odds: a player whose skill equals a riddle's difficulty solves it half the time.
EASY, HARD = -0.5, 0.5


class InLanguage(models.Model):
    language = models.CharField(max_length=10, default=DEFAULT_LANGUAGE)

    class Meta:
        abstract = True

    @property
    def pack(self) -> Pack:
        return Pack(self.language)


class RiddleQuerySet(models.QuerySet["Riddle"]):
    def published(self) -> "RiddleQuerySet":
        return self.filter(status=Riddle.Status.PUBLISHED)

    def playable_in(self, domain: Domain | None) -> "RiddleQuerySet":
        """The site's own riddles, and those of this domain or else of every public one."""
        others = Q(domain=domain) if domain else Q(domain__is_public=True)
        return self.published().filter(Q(domain=None) | others)

    def on_topic(self, topic: str) -> "RiddleQuerySet":
        """A topic is a kind or a theme."""
        return self.filter(Q(kind=topic, theme="") | Q(theme=topic)) if topic else self

    def about(self, domain: Domain) -> "RiddleQuerySet":
        return self.filter(Q(domain=domain) | Q(domain=None, theme=domain.slug))


class Riddle(InLanguage):
    """One without a domain is the site's own, and is kept by its admins."""

    class Kind(models.TextChoices):
        CHARACTER = "character", _("Character riddles")
        IDIOM = "idiom", _("Idioms")
        THING = "thing", _("Things and names")

    class Status(models.TextChoices):
        DRAFT = "draft", _("To review")
        PUBLISHED = "published", _("In the game")
        REJECTED = "rejected", _("Set aside")

    class Origin(models.TextChoices):
        SHIPPED = "shipped", _("Comes with Wenqu; written by a model")
        EDITOR = "editor", _("Added by an editor")
        IMPORTED = "imported", _("From a sheet")
        GENERATED = "generated", _("From the generator")
        PLAYER = "player", _("From a player")

    domain = models.ForeignKey(Domain, models.CASCADE, null=True, related_name="riddles")
    text = models.CharField(_("Riddle"), max_length=MAX_TEXT)
    key = models.CharField(max_length=64)
    category = models.CharField(_("What to guess"), max_length=MAX_CATEGORY, blank=True)
    answer = models.CharField(_("Solution"), max_length=MAX_ANSWER)
    variants = models.JSONField(default=list, blank=True)
    distractors = models.JSONField(default=list, blank=True)
    explanation = models.CharField(_("Explanation"), max_length=1000, blank=True)
    kind = models.CharField(max_length=10, choices=Kind)
    # The topic of a shipped riddle, which may be a demonstration domain.
    theme = models.CharField(max_length=80, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    origin = models.CharField(max_length=10, choices=Origin)
    author = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="riddles")
    difficulty = models.FloatField(default=0)
    plays = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    objects = RiddleQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["domain", "key"], name="same_riddle_once"),
            models.UniqueConstraint(
                fields=["key"], condition=Q(domain=None), name="same_site_riddle_once"
            ),
        ]

    def __str__(self) -> str:
        return self.text

    def settle(self) -> "Riddle":
        """Fills in what follows from the text, category and answer."""
        self.key = language.key_of(self.text, self.pack)
        self.kind = language.kind_of(self.category, self.answer, self.pack)
        return self

    @property
    def answers(self) -> list[str]:
        return [self.answer, *self.variants]

    @property
    def asking(self) -> str:
        category = self.category or language.rules("asking", self.pack)[self.kind]
        return language.asking_for(category, self.pack)

    @property
    def columns(self) -> list[str]:
        return language.columns(self.text, self.pack)

    @property
    def is_long(self) -> bool:
        return len(self.text) > scaled(LONG, self.pack)

    @property
    def level(self) -> str:
        if self.difficulty < EASY:
            return str(_("Easy"))
        return str(_("Hard") if self.difficulty > HARD else _("Middling"))


class Shipment(models.Model):
    """A version of the shipped riddles that this database has taken in."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest


class Player(models.Model):
    """A browser, known by a signed cookie. Nothing links it to an account or an address."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    nickname = models.CharField(_("Nickname"), max_length=MAX_NICKNAME, blank=True)
    skill = models.FloatField(default=0)
    streak = models.PositiveIntegerField(default=0)
    solved_on = models.DateField(null=True)

    def __str__(self) -> str:
        return self.nickname

    @property
    def current_streak(self) -> int:
        yesterday = timezone.localdate() - timedelta(days=1)
        return self.streak if self.solved_on and self.solved_on >= yesterday else 0


class Daily(InLanguage):
    day = models.DateField()
    riddle = models.ForeignKey(Riddle, models.CASCADE, related_name="days")
    choices = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "language"], name="one_riddle_a_day")]

    def __str__(self) -> str:
        return str(self.day)


class Round(InLanguage):
    class Mode(models.TextChoices):
        CHOOSE = "choose", _("Pick one of five")
        TYPE = "type", _("Type the answer")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="rounds")
    domain = models.ForeignKey(Domain, models.CASCADE, null=True, related_name="rounds")
    mode = models.CharField(max_length=10, choices=Mode)
    topic = models.CharField(max_length=80, blank=True)
    # Set for the daily riddle, which is a round of one.
    day = models.DateField(null=True)
    score = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["domain", "finished_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "day", "language"], name="one_daily_a_language"
            )
        ]

    def __str__(self) -> str:
        return str(self.pk)

    def shown_turns(self) -> "models.QuerySet[Turn]":
        """A riddle that was withdrawn, or whose domain closed, drops out of rounds under way."""
        playable = Riddle.objects.playable_in(self.domain)
        return self.turns.filter(riddle__in=playable).select_related("riddle").order_by("number")


class Turn(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="turns")
    number = models.PositiveSmallIntegerField()
    riddle = models.ForeignKey(Riddle, models.CASCADE, related_name="turns")
    choices = models.JSONField(default=list)
    hints = models.JSONField(default=list)
    given = models.CharField(max_length=100, blank=True)
    # Null until the player has guessed or passed.
    is_right = models.BooleanField(null=True)
    points = models.PositiveSmallIntegerField(default=0)
    # The machine's best candidate and its reasons; null until it has played.
    machine = models.JSONField(null=True)
    machine_points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_turn_each")]

    def __str__(self) -> str:
        return f"{self.round_id} {self.number}"

    @property
    def is_open(self) -> bool:
        return self.is_right is None
