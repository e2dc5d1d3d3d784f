"""Who calls an address that names no domain: the OpenAI-style API, and MCP over HTTP."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed

from apps.accounts.models import Visitor
from apps.bank.actions.tokens import PREFIX, find_token
from apps.bank.models import ApiToken
from apps.domains.access import readable_domain
from apps.domains.models import Domain, DomainQuerySet, slug_of


@dataclass(frozen=True)
class Caller:
    """A key speaks for its owner in its own domain. Elsewhere its bearer is anonymous."""

    token: ApiToken | None = None

    def domains(self) -> DomainQuerySet:
        public = Domain.objects.visible_to(AnonymousUser())
        if self.token is None:
            return public
        return public | Domain.objects.visible_to(self.token.user).filter(pk=self.token.domain_id)

    def user_in(self, slug: str) -> Visitor:
        if self.token and self.token.domain.slug == slug_of(slug):
            return self.token.user
        return AnonymousUser()

    def domain(self, slug: str) -> Domain:
        return readable_domain(self.user_in(slug), slug)


def caller_of(authorization: str) -> Caller:
    """Most clients insist on sending some key, so one that is not of our making counts as none."""
    scheme, _space, secret = authorization.partition(" ")
    if scheme.lower() != "bearer" or not secret.strip().startswith(PREFIX):
        return Caller()
    if token := find_token(secret.strip()):
        return Caller(token)
    raise AuthenticationFailed(_("The key is wrong, or has been revoked."))
