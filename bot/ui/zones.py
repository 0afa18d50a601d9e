"""Times in a server's zone, and choosing that zone."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_time, get_timezone_location, get_timezone_name

from bot.game.clock import SECOND
from bot.game.typed.zones import world_zones
from bot.ui.forms import Menu, Option
from bot.ui.language import _, locale
from bot.ui.reply import Reply, button_id

_OPTIONS_IN_A_MENU = 25


def start_in_words(at: int, zone: ZoneInfo) -> str:
    """Discord's timestamps show each reader's own zone, and so hide a wrong one in the server."""
    moment = datetime.fromtimestamp(at // SECOND, zone)
    return _(
        "The start is on {day} at {time}, in the time zone `{zone}`.",
        day=format_date(moment, "full", locale=locale()),
        time=format_time(moment, "HH:mm", locale=locale()),
        zone=zone.key,
    )


def zone_question(of_country: Sequence[str], now: int) -> Reply:
    """Offers a country's zones or, without any, those of the world. Each shows its time now."""
    if of_country:
        text = _("That country has several time zones. Choose yours.")
    else:
        text = _(
            "I do not know that place. Name your country, or choose the time that it is there."
        )
    options = [Option(_zone_label(zone, now), zone) for zone in of_country or world_zones(now)]
    menus = []
    for at in range(0, len(options), _OPTIONS_IN_A_MENU):
        part = tuple(options[at : at + _OPTIONS_IN_A_MENU])
        span = "–".join(_time_in(option.value, now) for option in (part[0], part[-1]))
        menus.append(Menu(_("Time zone") if of_country else span, button_id("zone", at), part))
    return Reply(text, menus=tuple(menus))


def _zone_label(zone: str, now: int) -> str:
    city = get_timezone_location(ZoneInfo(zone), locale=locale(), return_city=True)
    name = get_timezone_name(ZoneInfo(zone), locale=locale())
    return f"{_time_in(zone, now)} · {city} · {name}"


def _time_in(zone: str, now: int) -> str:
    return f"{datetime.fromtimestamp(now // SECOND, ZoneInfo(zone)):%H:%M}"
