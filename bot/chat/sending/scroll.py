"""How far a message has scrolled up its channel."""

from collections import OrderedDict

# About what a phone shows below a board.
OUT_OF_SIGHT = 5
_CHANNELS = 10_000
_UNHEARD = 0, ()


class Scroll:
    """Each channel's latest messages. After a restart, a board is edited where it is."""

    def __init__(self) -> None:
        # Not an LRUCache, which is slower: this runs for every message of chat.
        self._channels: OrderedDict[int, tuple[int, tuple[int, ...]]] = OrderedDict()
        """The last message, and the latest that count. The longest silent channel comes first."""

    def note(self, channel_id: int, message_id: int, counts: bool) -> None:
        """Notes a new message. One that `counts` pushes boards up: what people type or ask for.

        If boards counted, they would leapfrog for ever."""
        _, latest = self._channels.pop(channel_id, _UNHEARD)
        if counts:
            latest = (*latest, message_id)[-OUT_OF_SIGHT:]
        self._channels[channel_id] = message_id, latest
        if len(self._channels) > _CHANNELS:
            self._channels.popitem(last=False)

    def last_in(self, channel_id: int) -> int:
        return self._channels.get(channel_id, _UNHEARD)[0]

    def is_out_of_sight(self, channel_id: int, message_id: int) -> bool:
        _, latest = self._channels.get(channel_id, _UNHEARD)
        return sum(later > message_id for later in latest) >= OUT_OF_SIGHT
