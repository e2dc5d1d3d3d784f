from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from apps.accounts.address import client_address

TRIES = 5
# An office behind one address mistypes far fewer names than this in one cooling-off time.
NAMES = 20


def failure_limit(request: HttpRequest, credentials: Any) -> int:
    """An address that tries one password on name after name has no tries left for any."""
    wait: timedelta = settings.AXES_COOLOFF_TIME
    recent = AccessAttempt.objects.filter(
        ip_address=client_address(request), attempt_time__gt=timezone.now() - wait
    )
    return TRIES if recent.values("username").distinct().count() < NAMES else 0
