"""A cache for the hottest paths."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """Computes what it lacks and starts afresh when full. A hit is a dict lookup, cheaper than `lru_cache`."""

    def __init__(self, compute: Callable[[Key], Value], *, limit: int) -> None:
        self._compute, self._limit = compute, limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value
