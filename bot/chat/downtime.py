"""Whether there is time to give back to the clocks."""

from bot.chat.alarm import Alarm
from bot.game.clock import SECOND

RETRY = 5 * SECOND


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
