"""Times in a server's zone, and choosing that zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_time

from bot.game.clock import SECOND
from bot.ui.language import _, locale


def start_in_words(at: int, zone: ZoneInfo) -> str:
    """Discord's timestamps show each reader's own zone, and so hide a wrong one in the server."""
    moment = datetime.fromtimestamp(at // SECOND, zone)
    return _(
        "The start is on {day} at {time}, in the time zone `{zone}`.",
        day=format_date(moment, "full", locale=locale()),
        time=format_time(moment, "HH:mm", locale=locale()),
        zone=zone.key,
    )
