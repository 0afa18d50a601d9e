"""A time zone, as people type it, and the zones to offer where that is not enough."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import cache, lru_cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.game.clock import DAY, SECOND
from bot.game.typed.cells import fold, without_accents

_REGIONS = (
    *("Africa", "America", "Antarctica", "Arctic", "Asia"),
    *("Atlantic", "Australia", "Europe", "Indian", "Pacific", "US"),
)
_SHORT_NAMES = {"us": "US", "usa": "US", "uk": "GB", "england": "GB", "korea": "KR"}
_LATIN_AMERICA = "419"
_MOST_PEOPLED = (
    *("Africa/Johannesburg", "Africa/Lagos", "America/Mexico_City", "America/New_York"),
    *("America/Sao_Paulo", "America/Toronto", "Asia/Jakarta", "Asia/Karachi", "Asia/Kolkata"),
    *("Asia/Shanghai", "Asia/Tokyo", "Australia/Sydney", "Europe/Kyiv", "Europe/Moscow"),
)
"""They go before the rest of their country, and stand for the other zones that keep their time."""


def zones_meant(text: str, now: int, language: str = "en") -> list[str]:
    """By name, city or country, in English or the language. A wide country gives one zone for each
    of its times, the most peopled first. Offsets and the like of EST would miss summer time."""
    wanted = _bare(text)
    if wanted in ("utc", "gmt", "etcutc"):
        return ["UTC"]
    if zone := _zone_names(language).get(wanted):
        return [zone]
    return _zones_of(_country_names(language).get(wanted), now)


def zones_of_locale(locale: str, now: int) -> list[str]:
    """Those of the country that a locale names, or else where its language is most spoken."""
    likely = get_global("likely_subtags").get(locale, locale)
    country = re.split("[-_]", likely)[-1]
    return _zones_of("MX" if country == _LATIN_AMERICA else country, now)


def _zones_of(country: str | None, now: int) -> list[str]:
    zones = [zone for code, _, zone, *_ in _table("zone.tab") if code == country]
    return _one_for_each_time(sorted(zones, key=lambda zone: zone not in _MOST_PEOPLED), now)


def world_zones(now: int) -> list[str]:
    """One for each way in which clocks run anywhere, from west to east."""
    return sorted(_distinct_zones(now - now % DAY), key=lambda zone: _offset(zone, now))


@lru_cache(maxsize=1)
def _distinct_zones(midnight: int) -> list[str]:
    return _one_for_each_time(_main_zones(), midnight)


def zones_starting(text: str, now: int, language: str = "en") -> list[str]:
    """For what has been typed so far: of a zone's name, its city or its country."""
    wanted = _bare(text)
    if not wanted:
        return ["UTC", "Europe/Berlin", "Europe/London", "America/Los_Angeles", *_MOST_PEOPLED]
    found = zones_meant(text, now, language)
    found += [zone for name, zone in _zone_names(language).items() if name.startswith(wanted)]
    codes = {code for name, code in _country_names(language).items() if name.startswith(wanted)}
    found += [zone for code, _, zone, *_ in _table("zone.tab") if code in codes]
    return list(dict.fromkeys(found))


def _one_for_each_time(zones: Iterable[str], now: int) -> list[str]:
    """Zones whose clocks agree all through the coming year go by the best known of them."""
    alike: dict[tuple[float, ...], list[str]] = {}
    for zone in zones:
        offsets = tuple(_offset(zone, now + day * DAY) for day in range(0, 366, 3))
        alike.setdefault(offsets, []).append(zone)
    known = (*_MOST_PEOPLED, *_main_zones())
    return [next((zone for zone in known if zone in group), group[0]) for group in alike.values()]


def _offset(zone: str, moment: int) -> float:
    offset = datetime.fromtimestamp(moment // SECOND, ZoneInfo(zone)).utcoffset()
    return offset.total_seconds() if offset else 0


def _main_zones() -> list[str]:
    return [zone for _, _, zone, *_ in _table("zonenow.tab")]


@cache
def _zone_names(language: str) -> dict[str, str]:
    """Where a city has two, as Istanbul does, its country's comes first."""
    zones = [zone for _, _, zone, *_ in _table("zone.tab")]
    zones += sorted(zone for zone in available_timezones() if zone.split("/")[0] in _REGIONS)
    cities = _locale(language).time_zones
    names = [(zone.rpartition("/")[2], zone) for zone in zones] + [(zone, zone) for zone in zones]
    names += [(cities[zone]["city"], zone) for zone in zones if "city" in cities.get(zone, ())]
    found: dict[str, str] = {}
    for name, zone in names:
        found.setdefault(_bare(name), zone)
    return found


@cache
def _country_names(language: str) -> dict[str, str]:
    """tzdata has the everyday names, such as Turkey, where Babel has the official ones."""
    named = [*_table("iso3166.tab"), *Locale("en").territories.items()]
    named += _locale(language).territories.items()
    return {_bare(name): code for code, name in named} | _SHORT_NAMES


@cache
def _table(name: str) -> list[list[str]]:
    text = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines() if line[0] != "#"]


def _locale(language: str) -> Locale:
    return Locale.parse(language.replace("-", "_"))


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", without_accents(fold(text)))
