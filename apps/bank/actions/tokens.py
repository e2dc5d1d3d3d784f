import hashlib
import secrets

from apps.bank.models import ApiToken
from apps.domains.models import Domain

PREFIX = "wq_"


def issue_token(domain: Domain, user_id: int, name: str) -> str:
    """The secret, which cannot be read again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    domain.api_tokens.create(user_id=user_id, name=name, digest=_digest(secret))
    return secret


def find_token(secret: str) -> ApiToken | None:
    usable = ApiToken.objects.filter(digest=_digest(secret), user__is_active=True)
    return usable.select_related("user", "domain").first()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
