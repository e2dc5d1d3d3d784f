from datetime import date

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from apps.documents.models import Document, Passage
from apps.domains.models import Domain

KEPT_DAYS, MOST_KEPT_DAYS = 365, 3650


class Policy(models.Model):
    """A domain without a row has the defaults."""

    domain = models.OneToOneField(Domain, models.CASCADE, primary_key=True, related_name="policy")
    # None keeps logs for ever.
    keep_days = models.PositiveSmallIntegerField(null=True, default=KEPT_DAYS)
    # The confidence below which the bot declines. None follows the language pack.
    least_confidence = models.FloatField(null=True)
    # What the domain was like at the last look, and when its checks were last started unasked.
    seen_stamp = models.CharField(max_length=32, blank=True)
    tried_stamp = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(keep_days__range=(1, MOST_KEPT_DAYS)), name="logs_are_kept_a_while"
            ),
            models.CheckConstraint(
                condition=Q(least_confidence__range=(0, 1)), name="caution_is_a_probability"
            ),
        ]

    def __str__(self) -> str:
        return str(self.domain)

    @classmethod
    def of(cls, domain: Domain) -> "Policy":
        return cls.objects.filter(domain=domain).first() or cls(domain=domain)


class TermQuerySet(models.QuerySet["Term"]):
    def out_of_force(self) -> "TermQuerySet":
        today = timezone.localdate()
        return self.filter(Q(first_day__gt=today) | Q(last_day__lt=today))


class Term(models.Model):
    """The days on which a document is in force, both included. Either end may be open."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="term")
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)

    objects = TermQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(first_day__lte=models.F("last_day")), name="term_runs_forwards"
            )
        ]

    def __str__(self) -> str:
        return f"{self.first_day or ''}/{self.last_day or ''}"

    @property
    def is_to_come(self) -> bool:
        return (self.first_day or date.min) > timezone.localdate()

    @property
    def has_ended(self) -> bool:
        return (self.last_day or date.max) < timezone.localdate()


class Day(models.Model):
    """A day of a domain's log, counted. Its numbers outlive the log; its questions do not."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="days")
    day = models.DateField()
    # Each maps something to how often it occurred.
    outcomes = models.JSONField(default=dict)
    ratings = models.JSONField(default=dict)
    latencies = models.JSONField(default=dict)
    cited = models.JSONField(default=dict)
    questions = models.JSONField(default=dict)
    unanswered = models.JSONField(default=dict)
    # Until it is, the day is counted again and again.
    is_final = models.BooleanField(default=False)
    is_expired = models.BooleanField(default=False)
    # Raised when the day's log is changed, which voids a count that is under way.
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["domain", "day"], name="one_count_a_day")]

    def __str__(self) -> str:
        return str(self.day)


class Check(models.Model):
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="checks")
    question = models.TextField()
    key = models.CharField(max_length=32)
    # As `wenqu.checking.judging` reads it. Empty if the bot should decline.
    expected = models.TextField(blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["domain", "key"], name="one_check_a_question")
        ]

    def __str__(self) -> str:
        return self.question


class Verdict(models.TextChoices):
    """From the worst to the best."""

    WRONG = "wrong", pgettext_lazy("check", "Wrong")
    MISSED = "missed", pgettext_lazy("check", "Unanswered")
    RIGHT = "right", pgettext_lazy("check", "Right")


class Trial(models.Model):
    """The checks, asked of a domain in one state."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="trials")
    # See `apps.insights.stamps`.
    stamps = models.JSONField()
    # The names of the stamps that differ from the trial before.
    causes = models.JSONField(default=list)
    least_confidence = models.FloatField()
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.finished_at)


class Result(models.Model):
    class Change(models.TextChoices):
        WORSE = "worse", pgettext_lazy("check", "Worse")
        BETTER = "better", pgettext_lazy("check", "Better")

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="results")
    asked = models.ForeignKey(Check, models.CASCADE, related_name="results")
    verdict = models.CharField(max_length=6, choices=Verdict)
    answer = models.TextField()
    source = models.TextField(blank=True)
    confidence = models.FloatField()
    change = models.CharField(max_length=6, choices=Change, blank=True)
    former_answer = models.TextField(blank=True)
    # At each level of caution, `[level, whether it answered, verdict]`.
    levels = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["trial", "asked"], name="one_result_each")]

    def __str__(self) -> str:
        return self.verdict


class Scan(models.Model):
    """A domain's latest search for conflicts."""

    domain = models.OneToOneField(Domain, models.CASCADE, primary_key=True, related_name="scan")
    stamps = models.JSONField()
    # Counting those for which the report had no room.
    found = models.PositiveIntegerField()
    finished_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return str(self.finished_at)


class ConflictQuerySet(models.QuerySet["Conflict"]):
    def standing(self) -> "ConflictQuerySet":
        """Those of the latest search whose two sides still exist."""
        whole = self.annotate(side_count=models.Count("sides")).filter(side_count=2)
        return whole.prefetch_related("sides").order_by("pk")


class Conflict(models.Model):
    """Two statements that differ. A dismissal holds for as long as both keep their words."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="conflicts")
    key = models.CharField(max_length=32)
    is_dismissed = models.BooleanField(default=False)

    objects = ConflictQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["domain", "key"], name="same_conflict_once")]

    def __str__(self) -> str:
        return self.key


class Side(models.Model):
    """What one passage or entry says in a conflict. It goes when they do."""

    conflict = models.ForeignKey(Conflict, models.CASCADE, related_name="sides")
    passage = models.ForeignKey(Passage, models.CASCADE, null=True, related_name="+")
    entry = models.ForeignKey("bank.Entry", models.CASCADE, null=True, related_name="+")
    # The document and clause, or the entry's question.
    place = models.TextField()
    text = models.TextField()
    # The spans of the values that the other side lacks.
    marks = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
