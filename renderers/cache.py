"""One cache for everything drawn ahead, limited by bytes rather than by entries."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec, TypeVar, cast

from PIL import Image

BUDGET_BYTES = 16 * 2**20
_ENTRY_OVERHEAD_BYTES = 3000  # The key, the image objects, and a palette.

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class ByteCache:
    """Forgets what was used longest ago. Its values are shared: never draw on one."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self._entries: OrderedDict[Hashable, tuple[object, int]] = OrderedDict()
        self._lock = Lock()

    def __call__(self, make: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        @wraps(make)
        def remembered(*arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
            key = (make, arguments, *named.items())
            with self._lock:
                entry = self._entries.get(key)
                if entry is not None:
                    self._entries.move_to_end(key)
                    return cast("Value", entry[0])
            # Outside the lock: two threads may both draw a value, but none waits for another.
            value = make(*arguments, **named)
            self._keep(key, value, _ENTRY_OVERHEAD_BYTES + _weight(value))
            return value

        return remembered

    def _keep(self, key: Hashable, value: object, weight: int) -> None:
        with self._lock:
            if key not in self._entries:
                self._entries[key] = value, weight
                self.used += weight
            while self.used > self.budget:
                self.used -= self._entries.popitem(last=False)[1][1]


def _weight(value: object) -> int:
    if isinstance(value, Image.Image):
        return value.width * value.height * (4 if value.mode.startswith("RGB") else 1)
    if isinstance(value, tuple):
        return sum(map(_weight, value))
    return 0


cached = ByteCache(BUDGET_BYTES)
