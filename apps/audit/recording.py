from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from apps.accounts.address import client_address
from apps.accounts.models import User
from apps.audit.changes import HIDDEN, Change
from apps.audit.models import Event
from apps.domains.models import Domain

MAX_PATH = 300


def record(
    request: HttpRequest, kind: Event.Kind, domain: Domain | None = None, **facts: Any
) -> None:
    """Call it only for a deed that writes nothing to the database."""
    arguments = request.resolver_match.kwargs if request.resolver_match else {}
    path = (
        request.path.replace(arguments["token"], HIDDEN) if "token" in arguments else request.path
    )
    if domain is None and "slug" in arguments:
        domain = Domain.objects.called(arguments["slug"]).first()
    if "actor" not in facts:
        facts["actor"] = request.user.get_username()
    Event.objects.create(
        kind=kind,
        # The REST framework leaves the key here.
        key_name=str(getattr(request, "auth", None) or ""),
        address=client_address(request),
        domain_slug=domain.slug if domain else "",
        domain_name=domain.name if domain else "",
        request=f"{request.method} {path[:MAX_PATH]}".replace("\0", ""),
        **facts,
    )


def record_changes(request: HttpRequest, changes: list[Change], domain: Domain | None) -> None:
    names = dict.fromkeys(row.name for change in changes for row in change.rows)
    kept = [asdict(change) for change in changes]
    record(request, Event.Kind.CHANGE, domain, subject="\n".join(names), changes=kept)


def signed_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if request.method:
        record(request, Event.Kind.SIGN_IN, actor=user.username)


def sign_in_failed(credentials: dict[str, Any], request: Any = None, **kwargs: Any) -> None:
    """Once a minute for an account. A name that is nobody's may be a misplaced password."""
    name, kind = credentials.get("username"), Event.Kind.FAILED_SIGN_IN
    lately = Event.objects.filter(at__gt=timezone.now() - timedelta(minutes=1))
    is_known = request and User.objects.filter(username=name).exists()
    if is_known and not lately.filter(kind=kind, actor=name).exists():
        # The REST framework's own request would authenticate again if asked for its key.
        record(getattr(request, "_request", request), kind, actor=name)


def expire_events() -> None:
    if settings.AUDIT_DAYS:
        Event.objects.filter(at__lt=timezone.now() - timedelta(settings.AUDIT_DAYS)).delete()
