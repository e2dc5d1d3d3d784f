from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.domains.models import Domain
from apps.domains.rights import Right

KEY_RIGHTS = [Right.ASK, Right.READ, Right.REVIEW, Right.EDIT]


class ApiKey(models.Model):
    """Acts for one person in one domain, with its right or theirs, whichever is the lesser."""

    domain = models.ForeignKey(Domain, models.CASCADE, related_name="api_keys")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_keys")
    name = models.CharField(_("What it is for"), max_length=80)
    right = models.PositiveSmallIntegerField(
        _("What it may do"), choices=[(r.value, r.label) for r in KEY_RIGHTS], default=Right.ASK
    )
    digest = models.CharField(max_length=64, unique=True)
    # The secret's last characters, by which people tell their keys apart.
    ending = models.CharField(max_length=4, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True)
    last_used_on = models.DateField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(right__in=KEY_RIGHTS), name="no_key_is_an_admin"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()
