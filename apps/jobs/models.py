from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from apps.domains.models import Domain


class JobQuerySet(models.QuerySet["Job"]):
    def active(self) -> "JobQuerySet":
        return self.filter(state__in=Job.ACTIVE)

    def ended(self) -> "JobQuerySet":
        return self.exclude(state__in=Job.ACTIVE)


def _kinds() -> list[tuple[str, Any]]:
    """A function, so that a new kind needs no migration."""
    return Job.Kind.choices


class Job(models.Model):
    """The row is the truth; a message on the broker only says that it is worth looking at."""

    class Kind(models.TextChoices):
        """Each value is the name of a task that takes the job's id."""

        INGEST = "ingest", _("Reading a document")
        GENERATE = "generate", _("Writing questions")
        EXTRACT = "extract", _("Looking for triples")
        CONCEPTNET = "conceptnet", _("Loading ConceptNet")
        RIDDLES = "riddles", _("Writing riddles")
        CHECK = "check", _("Asking the check questions")
        CONFLICTS = "conflicts", _("Looking for conflicts")

    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Working")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    ACTIVE = (State.QUEUED, State.RUNNING)

    # None for the kinds that serve the whole site, which never read it.
    domain: "models.ForeignKey[Domain | None, Domain]" = models.ForeignKey(  # type: ignore[assignment]
        Domain, models.CASCADE, related_name="jobs", null=True
    )
    kind = models.CharField(max_length=20, choices=_kinds)
    label = models.CharField(max_length=255)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    # Kept untranslated, with its values, so that each viewer reads it in their own language.
    note = models.TextField(blank=True)
    note_values = models.JSONField(default=dict)
    # What the task needs to know, and what it made, each in a shape that belongs to its kind.
    options = models.JSONField(default=dict)
    result = models.JSONField(default=dict)
    # Parts of the input that were left out: `[place, reason]`, the reason untranslated.
    refusals = models.JSONField(default=list)
    # Names the run that holds the job, so that one given up for dead can change nothing.
    claim = models.UUIDField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    touched_at = models.DateTimeField(default=timezone.now)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "touched_at"])]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(state="running") | models.Q(claim__isnull=False),
                name="running_job_is_claimed",
            )
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def is_active(self) -> bool:
        return self.state in self.ACTIVE

    @property
    def can_retry(self) -> bool:
        return self.state in (self.State.FAILED, self.State.CANCELLED)

    @property
    def message(self) -> str:
        note = gettext(self.note) % self.note_values if self.note else ""
        places = defaultdict(list)
        for place, reason in self.refusals:
            places[reason].append(place)
        line = gettext("Left out, row %(rows)s: %(reason)s")
        refused = [line % {"rows": ", ".join(p), "reason": gettext(r)} for r, p in places.items()]
        return " ".join([note, *refused])


class PresenceQuerySet(models.QuerySet["Presence"]):
    def alive(self) -> "PresenceQuerySet":
        return self.filter(seen_at__gt=Now() - timedelta(seconds=4 * Presence.EVERY_SECONDS))

    def long_gone(self) -> "PresenceQuerySet":
        return self.filter(seen_at__lt=Now() - timedelta(days=1))


class Presence(models.Model):
    """A running web process or worker. Those of one data folder and role share a row."""

    EVERY_SECONDS = 10

    folder = models.CharField(max_length=100)
    role = models.CharField(max_length=50)
    host = models.CharField(max_length=255)
    # Where it keeps the index, the queue and the files, and a digest of its secret key.
    places = models.JSONField()
    seen_at = models.DateTimeField()

    objects = PresenceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["folder", "role"], name="one_presence_each")]

    def __str__(self) -> str:
        return f"{self.role} on {self.host}"
