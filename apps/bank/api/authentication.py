from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from apps.accounts.models import User
from apps.bank.actions.tokens import find_token
from apps.bank.models import ApiToken
from apps.domains.models import slug_of


class DomainTokenAuthentication(TokenAuthentication):
    """`Authorization: Bearer …`, good only at the addresses of the token's own domain."""

    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        found = super().authenticate(request)
        slug = (request.parser_context or {}).get("kwargs", {}).get("slug", "")
        if found and found[1].domain.slug != slug_of(slug):
            raise AuthenticationFailed(_("The token is not valid for this domain."))
        return found

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = find_token(key)
        if token is None:
            raise AuthenticationFailed(_("The token is not valid for this domain."))
        return token.user, token


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = DomainTokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
