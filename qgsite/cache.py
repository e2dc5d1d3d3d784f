from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache
from redis import RedisError


def _or_local(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(caches["local"], name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    """On the broker's Redis. While that is down, each process keeps a cache of its own."""

    add, get, set, touch = map(_or_local, ("add", "get", "set", "touch"))
    delete, has_key, incr = map(_or_local, ("delete", "has_key", "incr"))
    get_many, set_many, delete_many = map(_or_local, ("get_many", "set_many", "delete_many"))

    def clear(self) -> None:
        """Django's would empty the whole database, and the queues with it."""
        client = self._cache.get_client(write=True)
        for key in client.scan_iter(f"{self.key_prefix}:*"):
            client.delete(key)
