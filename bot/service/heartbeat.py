"""The last moment at which players could be heard. After a crash, all time since is given back."""

from typing import NamedTuple

from bot.game.clock import HOUR, SECOND
from bot.service.due import DueJob
from bot.store.play.running import GAME_CLOCK
from bot.store.store import Store

HEARTBEAT = "heartbeat"
SHORTEST_BEAT, LONGEST_BEAT = 2 * SECOND, HOUR
BEATS_PER_DEADLINE = 20


class DownTime(NamedTuple):
    """A signal that players could not be heard in this span, so that no wait should count it."""

    since: int
    now: int


def beat(store: Store, now: int) -> None:
    store.meta.put(HEARTBEAT, now)


def heard_until(store: Store, moment: int) -> None:
    """Notes a beat in the past, unless there has been a later one."""
    beat(store, max(moment, store.meta.number(HEARTBEAT) or 0))


def give_back_down_time(store: Store, now: int) -> None:
    """Moves every deadline on by the time since the last beat."""
    if (last_seen := store.meta.number(HEARTBEAT)) is not None:
        store.running.give_back(last_seen, now)
        store.publish(DownTime(last_seen, now))
    beat(store, now)


def _next_beat(deadline: int, now: int) -> int:
    """Beats quicken as a deadline nears, which keeps the gift small and lets an idle disk rest."""
    return now + min(max(SHORTEST_BEAT, (deadline - now) // BEATS_PER_DEADLINE), LONGEST_BEAT)


DUE = DueJob(GAME_CLOCK, beat, wake_at=_next_beat)
