from typing import Any

from drf_spectacular.authentication import BasicScheme
from rest_framework.authentication import BasicAuthentication
from rest_framework.request import Request


class PasswordAuthentication(BasicAuthentication):
    def authenticate_credentials(
        self, userid: str, password: str, request: Request | None = None
    ) -> tuple[Any, None]:
        # Postgres refuses a query with a NUL in it. No username can have a question mark.
        return super().authenticate_credentials(userid.replace("\0", "?"), password, request)


class PasswordScheme(BasicScheme):
    target_class = "apps.accounts.authentication.PasswordAuthentication"
