from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from apps.accounts.models import User
from apps.domains.models import slug_of
from apps.keys.actions import find_key
from apps.keys.models import ApiKey


class KeyAuthentication(TokenAuthentication):
    """`Authorization: Bearer …`, good at no other domain's addresses."""

    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[User, ApiKey] | None:
        found = super().authenticate(request)
        slug = (request.parser_context or {}).get("kwargs", {}).get("slug")
        if found and slug is not None and found[1].domain.slug != slug_of(slug):
            raise AuthenticationFailed(_("The key is not valid for this domain."))
        return found

    def authenticate_credentials(self, key: str) -> tuple[User, ApiKey]:
        found = find_key(key)
        if found is None:
            raise AuthenticationFailed(_("The key is not valid for this domain."))
        return found.user, found


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = KeyAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
