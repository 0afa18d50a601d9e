"""One cache for everything drawn ahead, limited by bytes rather than by entries."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec, TypeVar, cast

import cachetools
from cachetools.keys import hashkey
from PIL import Image

BUDGET_BYTES = 16 * 2**20
_ENTRY_OVERHEAD_BYTES = 3000  # The key, the image objects, and a palette.

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def _weight(value: object) -> int:
    if isinstance(value, Image.Image):
        return value.width * value.height * (4 if value.mode.startswith("RGB") else 1)
    if isinstance(value, bytes):
        return len(value)
    if isinstance(value, tuple):
        return sum(map(_weight, value))
    return 0


CACHE = cachetools.LRUCache[Hashable, object](
    BUDGET_BYTES, lambda value: _ENTRY_OVERHEAD_BYTES + _weight(value)
)
_LOCK = Lock()  # Not held while drawing: two threads may both draw a value, but neither waits.


def cached(draw: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Keeps a function's results in the one cache. They are shared: never draw on one."""
    remember = cachetools.cached(CACHE, partial(hashkey, draw), _LOCK)
    return cast("Callable[Arguments, Value]", remember(draw))
