"""The one timer that the bot sleeps on, and whether there is time to give back to the clocks."""

import math
from collections.abc import Awaitable, Callable

from discord.ext import tasks

from bot.chat.wall_clock import current_time
from bot.game.clock import DAY, SECOND

LONGEST_SLEEP = DAY
# Waking later than this means that the machine was asleep, or its clock has jumped.
OVERSLEPT = 10 * SECOND
RETRY = 5 * SECOND


class Alarm:
    def __init__(self) -> None:
        self._loop = tasks.loop(seconds=LONGEST_SLEEP / SECOND)(self._ring)
        self._set_for: float = math.inf

    @property
    def running(self) -> bool:
        return self._loop.is_running()

    def start(self, wake: Callable[[], Awaitable[None]]) -> None:
        if not self.running:
            self._loop.start(wake)

    def stop(self) -> None:
        self._loop.cancel()

    def overslept(self, now: int) -> bool:
        """Whether it should have rung long ago."""
        return now > self._set_for + OVERSLEPT

    def reset(self, moment: int) -> None:
        """Sets it for this moment, even if it was set for a sooner one."""
        self._set_for = math.inf
        self.ring_by(moment)

    def ring_by(self, moment: int) -> None:
        """Brings it forward to this moment, unless it is set for a sooner one."""
        planned = self._loop.next_iteration
        if moment < self._set_for and planned:
            # The loop counts its interval from when the last round was planned, not from now.
            last_round = planned.timestamp() - (self._loop.seconds or 0)
            self._set_for = max(moment, current_time())
            self._loop.change_interval(seconds=max(0, (self._set_for + 1) / SECOND - last_round))

    async def _ring(self, wake: Callable[[], Awaitable[None]]) -> None:
        await wake()


class Downtime:
    def __init__(self, alarm: Alarm) -> None:
        self._alarm = alarm
        self.ongoing = True
        """Players could not be heard since the last heartbeat, so that time is not theirs."""

    def begin(self, look_again_at: int) -> None:
        self.ongoing = True
        self._alarm.ring_by(look_again_at)

    def notice_sleep(self, now: int) -> None:
        """Begins a down time if the machine has been asleep."""
        if self._alarm.overslept(now):
            self.ongoing = True
            self._alarm.reset(now)  # Its timer stood still too, so its plan is worth nothing.
