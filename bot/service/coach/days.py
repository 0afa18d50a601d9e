"""Which day it is in a server, and which puzzles a day has."""

from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import lru_cache
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.engine.coach.library import Deck, Goal, Puzzle, family_of, puzzle_in, variant_for
from bot.engine.coach.thinning import thinned
from bot.game.clock import DAY, HOUR, SECOND
from bot.game.geometry import LineKind
from bot.game.variants import Variant
from bot.service.request import Request
from bot.store.coach.daily import Reminders
from bot.store.coach.puzzles import Streak
from bot.store.store import Store

HARD_LENGTHS = (2, 2, 3, 3, 4, 5, 6)
"""From Monday to Sunday."""
EASY_KINDS = (
    LineKind.ROW,
    LineKind.PILLAR,
    LineKind.PLANE_DIAGONAL,
    LineKind.COLUMN,
    LineKind.PILLAR,
    LineKind.PLANE_DIAGONAL,
    LineKind.ROW,
)
"""From Monday to Sunday. A line that slants through the planes is too hard on a first day."""
EASY_COUNTERS = 8
STREAK_LASTS_AT_LEAST = 36 * HOUR
"""For somebody who comes at their usual hour, which is near the server's midnight."""
_EPOCH, _FIRST_MONDAY = date(1970, 1, 1), 4
_FURTHEST_WEST, _FURTHEST_EAST = -12 * HOUR, 14 * HOUR


class Tier(StrEnum):
    EASY = "easy"
    HARD = "hard"


class Calendar(NamedTuple):
    """The daily puzzle as one server has it. Days count from 1970, and turn at its midnight."""

    guild_id: int
    zone: ZoneInfo
    game: Variant
    now: int

    @property
    def today(self) -> int:
        return self.day_of(self.now)

    def day_of(self, moment: int) -> int:
        return (datetime.fromtimestamp(moment / SECOND, self.zone).date() - _EPOCH).days

    def moment(self, day: int, hour: int = 0) -> int:
        return int(datetime.combine(as_date(day), time(hour), self.zone).timestamp()) * SECOND

    def kept(self, streak: Streak, day: int) -> Streak:
        """A streak after that day's puzzle is solved. It lasts to the end of the next day.

        After a change of zone or of server, the old calendar's next day counts, and so does this
        one's.
        """
        follows = day == self.today and day <= streak.last_day + 1
        length = streak.length if follows else streak.length_at(self.now)
        until = max(streak.until, self.moment(day + 2), self.now + STREAK_LASTS_AT_LEAST)
        return Streak(max(1, length + (day > streak.last_day)), max(day, streak.last_day), until)


def as_date(day: int) -> date:
    return _EPOCH + timedelta(day)


def calendar_of(store: Store, guild_id: int, now: int) -> Calendar:
    settings = store.guilds.settings(guild_id)
    return Calendar(guild_id, settings.zone, variant_for(Goal.WIN, settings.variant), now)


def callers_calendar(store: Store, request: Request) -> Calendar:
    """That of this server. A direct message follows the server of the caller's reminder."""
    reminder = store.tables(Reminders).get(request.user.id) if request.in_dm else None
    guild_id = reminder.guild_id if reminder else request.place.guild_id
    return calendar_of(store, guild_id, request.now)


def days_on_earth(now: int) -> range:
    """Those that are today in some time zone."""
    return range((now + _FURTHEST_WEST) // DAY, (now + _FURTHEST_EAST) // DAY + 1)


@lru_cache(maxsize=32)
def daily_puzzle(day: int, tier: Tier, game: Variant) -> Puzzle:
    """Each weekday has its deck, and each deck is dealt in order."""
    if tier is Tier.EASY:
        decks = [Deck(Goal.WIN, 1, family_of(game, kind), game) for kind in EASY_KINDS]
    else:
        decks = [Deck(Goal.WIN, length, game=game) for length in HARD_LENGTHS]
    week, weekday = divmod(day - _FIRST_MONDAY, len(decks))
    deck = decks[weekday]
    puzzle = puzzle_in(deck, week * decks.count(deck) + decks[:weekday].count(deck))
    if tier is Tier.HARD:
        return puzzle
    return thinned(puzzle, EASY_COUNTERS).turned_at_random(Random(day), EASY_KINDS[weekday])
