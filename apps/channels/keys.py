"""Who calls an address that names no domain: the OpenAI-style API, and MCP over HTTP."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed

from apps.accounts.models import Visitor
from apps.domains.access import readable_domain
from apps.domains.models import Domain, DomainQuerySet, slug_of
from apps.keys.actions import PREFIX, find_key
from apps.keys.models import ApiKey


@dataclass(frozen=True)
class Caller:
    """A key speaks for its owner in its own domain. Elsewhere its bearer is anonymous."""

    key: ApiKey | None = None

    def domains(self) -> DomainQuerySet:
        public = Domain.objects.visible_to(AnonymousUser())
        if self.key is None:
            return public
        return public | Domain.objects.visible_to(self.key.user).filter(pk=self.key.domain_id)

    def user_in(self, slug: str) -> Visitor:
        if self.key and self.key.domain.slug == slug_of(slug):
            return self.key.user
        return AnonymousUser()

    def domain(self, slug: str) -> Domain:
        return readable_domain(self.user_in(slug), slug)


def caller_of(authorization: str) -> Caller:
    """Most clients insist on sending some key, so one that is not of our making counts as none."""
    scheme, _space, secret = authorization.partition(" ")
    if scheme.lower() != "bearer" or not secret.strip().startswith(PREFIX):
        return Caller()
    if key := find_key(secret.strip()):
        return Caller(key)
    raise AuthenticationFailed(_("The key is wrong, or has been revoked."))
