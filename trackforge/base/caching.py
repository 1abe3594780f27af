"""Caches that are bounded by the bytes of their results, all of them together."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast
from weakref import WeakMethod, WeakSet

P = ParamSpec("P")
T = TypeVar("T")

MAX_CACHED_BYTES = 130_000_000
_ENTRY_BYTES = 200
"""An entry's key and its slot in the cache."""

_caches: WeakSet[Any] = WeakSet()
_cached_bytes = 0
_lock = Lock()


def bounded_cache(method: Callable[P, T], size_of: Callable[[T], int]) -> Callable[P, T]:
    """Cache a bound method's results, whose size in bytes `size_of` estimates.

    Once all such caches together pass `MAX_CACHED_BYTES`, every one is emptied. Dropping the
    oldest entries alone would free little, because results of one cache refer to another's.

    The method's object should hold the cache. The cache does not keep it alive in return.
    """
    weak_method: Callable[[], Any] = WeakMethod(method)

    @cache
    def cached(*args: Any) -> T:
        result: T = weak_method()(*args)
        _count(_ENTRY_BYTES + size_of(result))
        return result

    with _lock:
        _caches.add(cached)
    return cast(Callable[P, T], cached)


def clear_bounded_caches() -> None:
    global _cached_bytes
    with _lock:
        for cached in _caches:
            cached.cache_clear()
        _cached_bytes = 0


def _count(size: int) -> None:
    global _cached_bytes
    _cached_bytes += size
    if _cached_bytes > MAX_CACHED_BYTES:
        clear_bounded_caches()
