from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Event(models.Model):
    """It holds names and no foreign keys, so that it outlives whatever it speaks of."""

    class Kind(models.TextChoices):
        CHANGE = "change", _("Made a change")
        DOWNLOAD = "download", _("Downloaded a file")
        SIGN_IN = "sign_in", _("Signed in")
        FAILED_SIGN_IN = "failed_sign_in", _("Gave a wrong password")
        RESET_LINK = "reset_link", _("Made a password reset link")

    at = models.DateTimeField(default=timezone.now, db_index=True)
    kind = models.CharField(max_length=20, choices=Kind)
    # Empty for a visitor who is not signed in.
    actor = models.CharField(max_length=150, blank=True)
    key_name = models.CharField(max_length=80, blank=True)
    address = models.GenericIPAddressField(null=True)
    domain_slug = models.CharField(max_length=80, blank=True)
    domain_name = models.CharField(max_length=80, blank=True)
    # The method and the path.
    request = models.TextField()
    # The names of what was acted on, a line each.
    subject = models.TextField(blank=True)
    # Each a `Change`, as JSON.
    changes = models.JSONField(default=list)

    class Meta:
        ordering = ["-pk"]
        indexes = [
            models.Index(fields=["actor", "id"]),
            models.Index(fields=["domain_slug", "id"]),
        ]

    def __str__(self) -> str:
        return f"{self.actor} {self.request}"
