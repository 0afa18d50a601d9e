"""The score of a season, which is a calendar month, written 2027-01."""

from collections.abc import Iterable
from datetime import datetime, tzinfo
from typing import NamedTuple

from bot.game.clock import SECOND
from bot.game.typed.months import Month

POINTS_PER_OPPONENT = 10
# A little more, since a sum of fractions can fall just short of an exact half.
_HALF_UP = 0.5 + 1e-9


class MonthTotal(NamedTuple):
    """A player's rated games of one month."""

    user_id: int
    shares: float
    """The sum of their shares of the games against each opponent.

    So beating somebody again adds nothing. One who has played nobody else counts half.
    """
    opponents: int
    played_at: int


class Placing(NamedTuple):
    rank: int
    user_id: int
    points: int
    opponents: int


def placings(totals: Iterable[MonthTotal]) -> list[Placing]:
    """Ties go to more opponents, then to the earlier last game, then to the older account."""
    order = sorted(
        (-int(POINTS_PER_OPPONENT * shares + _HALF_UP), -opponents, played_at, user_id)
        for user_id, shares, opponents, played_at in totals
    )
    return [
        Placing(rank, user_id, -points, -opponents)
        for rank, (points, opponents, _, user_id) in enumerate(order, 1)
    ]


def month_at(moment: int, zone: tzinfo) -> str:
    return f"{datetime.fromtimestamp(moment // SECOND, zone):%Y-%m}"


def month_after(month: str, steps: int = 1) -> str:
    year, number = divmod(12 * int(month[:4]) + int(month[5:]) - 1 + steps, 12)
    return f"{year:04}-{number + 1:02}"


def month_meant(asked: Month, current: str) -> str:
    if asked.number is None:
        return month_after(current, -asked.ago)
    year = asked.year or int(current[:4]) - (asked.number > int(current[5:]))
    return f"{year}-{asked.number:02}"


def end_of(month: str, zone: tzinfo) -> int:
    first_day = datetime.strptime(month_after(month), "%Y-%m").replace(tzinfo=zone)
    return int(first_day.timestamp()) * SECOND
