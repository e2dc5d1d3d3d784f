"""The one-time link that makes the first admin. There is never a default password."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from apps.accounts.models import User


def setup_path() -> str | None:
    # The root URLs would import every view, and leave `start` holding 70 MB that it never uses.
    return reverse("setup", "apps.accounts.urls", [_token()]) if needs_admin() else None


def opens_setup(token: str) -> bool:
    return constant_time_compare(token, _token()) and needs_admin()


def needs_admin() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def _token() -> str:
    return salted_hmac("wenqu.setup", "first admin", algorithm="sha256").hexdigest()[:32]
