from django.core.cache import cache

from apps.accounts.digests import digest_of

HOUR = 3600
TO_ONE_MAILBOX, FROM_ONE_ADDRESS = 3, 20


def may_mail(mailbox: str, asker: str | None) -> bool:
    """Counts a request for a reset link, so that nobody can flood a mailbox with them."""
    return (
        _count(f"from {asker}") <= FROM_ONE_ADDRESS
        and _count(f"to {mailbox.casefold()}") <= TO_ONE_MAILBOX
    )


def _count(what: str) -> int:
    key = f"mail:{digest_of(what)}"
    count: int = cache.get(key, 0) + 1
    cache.set(key, count, HOUR)
    return count
