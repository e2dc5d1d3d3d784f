from collections.abc import Mapping
from typing import Any

from apps.channels.models import Presence
from apps.domains.models import Domain


def configure(domain: Domain, checked: Mapping[str, Any]) -> Presence:
    """Saves one form's fields, and leaves the others as they are."""
    return Presence.objects.update_or_create(domain=domain, defaults=checked)[0]
