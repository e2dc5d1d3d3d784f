from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings

from wenqu.parsing.caps import Caps, Progress

T = TypeVar("T")


def capped(
    function: Callable[..., T], *args: Any, progress: Progress | None = None, seconds: int = 0
) -> T:
    """Calls a function of `wenqu` in a child process, within the site's memory and time caps."""
    caps = Caps(settings.READ_MEMORY_BYTES, seconds or settings.READ_SECONDS)
    return caps.run(function, *args, progress=progress)
