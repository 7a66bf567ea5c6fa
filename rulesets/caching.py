"""Values that keep what has been derived from them."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

T = TypeVar("T")


class CachesDerived:
    @cached_property
    def _derived(self) -> dict[Hashable, Any]:
        return {}

    def remember(self, key: Hashable, derive: Callable[[], T]) -> T:
        """Derives something from this value once, and keeps it. It must be free of language."""
        if key not in self._derived:
            self._derived[key] = derive()
        value: T = self._derived[key]
        return value
