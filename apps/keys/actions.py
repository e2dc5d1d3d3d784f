from datetime import timedelta

from django.utils import timezone

from apps.accounts.digests import digest_of, new_secret
from apps.accounts.models import User
from apps.domains.models import Domain
from apps.keys.models import ApiKey

PREFIX = "wq_"


def issue_key(domain: Domain, user: User, name: str, right: int, days: int | None = None) -> str:
    """The secret, which cannot be read again."""
    secret = PREFIX + new_secret()
    domain.api_keys.create(
        user=user,
        name=name,
        right=right,
        digest=digest_of(secret),
        ending=secret[-4:],
        expires_at=timezone.now() + timedelta(days) if days else None,
    )
    return secret


def find_key(secret: str) -> ApiKey | None:
    known = ApiKey.objects.filter(digest=digest_of(secret), user__is_active=True)
    key = known.select_related("user", "domain").first()
    if key is None or key.has_expired:
        return None
    # By the day, so that a call seldom waits for a write.
    if key.last_used_on != timezone.localdate():
        ApiKey.objects.filter(pk=key.pk).update(last_used_on=timezone.localdate())
    return key
