"""How far a message has scrolled up its channel."""

from collections import deque

from cachetools import LRUCache

# About what a phone shows below a board.
OUT_OF_SIGHT = 5
_CHANNELS = 10_000


class Scroll:
    """Each channel's latest messages. After a restart, a board is edited where it is."""

    def __init__(self) -> None:
        self._latest: LRUCache[int, deque[int]] = LRUCache(_CHANNELS)
        self._last: LRUCache[int, int] = LRUCache(_CHANNELS)

    def note(self, channel_id: int, message_id: int, counts: bool) -> None:
        """Notes a new message. One that `counts` pushes boards up: what people type or ask for.

        If boards counted, they would leapfrog for ever."""
        self._last[channel_id] = message_id
        if counts:
            self._latest.setdefault(channel_id, deque(maxlen=OUT_OF_SIGHT)).append(message_id)

    def last_in(self, channel_id: int) -> int:
        return self._last.get(channel_id, 0)

    def is_out_of_sight(self, channel_id: int, message_id: int) -> bool:
        return sum(later > message_id for later in self._latest.get(channel_id, ())) >= OUT_OF_SIGHT
