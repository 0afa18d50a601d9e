"""When a tournament starts, as people type it. Text comes folded to lower case."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.game.clock import DAY, HOUR, MINUTE, SECOND
from bot.game.errors import Ambiguous, Illegal, Unreadable
from bot.game.typed.months import MONTH_NAME

FURTHEST_DAYS = 90

_UNITS = {"s": SECOND, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
_UNIT = r"(?:s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
_AMOUNT = rf"(\d{{1,6}}(?:\.\d+)?)[\s-]*({_UNIT})(?![a-z])"
DURATION = rf"(?<![\w.,+:-])(?:{_AMOUNT})(?:\d+{_UNIT})*(?![\w+])"
PER_MOVE = r"\s*(?:(?:per|a|each)\s+|/\s*)move"

_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_NAMED_DATE = rf"(?:{_DAY}\s+(?:of\s+)?{MONTH_NAME}|{MONTH_NAME}\s+{_DAY})(?:,?\s+20\d\d)?"
_DATE = rf"\d{{4}}-\d\d?-\d\d?|{_NAMED_DATE}"
# The pieces are only found here, among the other options; dateutil reads them.
_PIECES = {
    "stamp": r"<t:(\d{1,12})(?::[a-z])?>",
    "delay": rf"\bin\s+({_AMOUNT}(?:\s+and\s+\d+\s*{_UNIT}|\d+{_UNIT})*)(?!\w)",
    "now": r"\b(now)\b",
    "time": r"(?<![\w:.+])(\d\d?(?:[:.]\d\d)?\s*[ap]\.?m\b\.?|\d\d?:\d\d(?::00)?(?![\w:])|noon\b)",
    "date": rf"\b({_DATE})\b",
    "next": rf"\b(next)\s+(?={_WEEKDAY}\b)",
    "weekday": rf"\b({_WEEKDAY})\b",
    "near": r"\b(today|tonight|tomorrow)\b",
    "period": r"\b(?:in the |at )?(morning|afternoon|evening|night)\b",
    "zone": r"\b(utc|gmt)\b(?!\s*[+-])",
}
_OTHER_ZONE = (
    r"\b(?:(?:utc|gmt)\s*[+-]\s*[\d:]+|[cew]es?t|[abceijkmp][sd]t|[cemp]t|ae[sd]t|msk|brt"
    r"|(?:africa|america|asia|australia|europe|pacific)/\w+)\b"
)
_UNCLEAR = (
    r"\b\d+[/.]\d+[/.]\d*|\b\d+/\d+|\b(?:at|in)\s+\d+(?:\.\d\d)?\b(?!\+)"
    rf"|\b(?:at|start(?:s|ing)?)\s+{DURATION}(?!{PER_MOVE})"
)
_IN_HOURS = r"(\d\d?)(?:[.:](?=\d\d\s*h)|\s*h(?:ou)?r?s?)(\d\d)?(?:\s*h(?:rs)?)?(?![\w+])"
"""20h, 20h30 and 20.30h, in which much of the world writes a time of day."""
_MAYBE_A_TIME = (
    r"(?<![\w.:+])(?<!for )(?<!clock )(?<!lasting )(?<!in )(?<!and )"
    rf"(?=(?:0\d|1[3-9]|2[0-3])\s*h(?:rs|\d\d)?\b|(?:[5-9]|\d\d)(?:h\d\d|[.:]\d\d\s*h)\b)"
    rf"{_IN_HOURS}(?!{PER_MOVE}|\s+long)"
)
"""Those that are hardly meant as a clock or a length."""
_SPLIT_DELAY = (
    rf"\bin\s+(\d+\s*{_UNIT}(?:\d+{_UNIT})*)[\s,]+(\d+\s*{_UNIT})(?![a-z]|{PER_MOVE}|\s+long)"
)
_SPELLINGS = (
    (r"\bhalf an hour\b", "30m"),
    (r"\b(?:an?|one) (hour|week)\b", r"1 \1"),
    (r"\bin (?:an?|one) (day|minute)\b", r"in 1 \1"),
    (r"(\d\s*(?:hours?|hrs?|h))\s+(?:and\s+)?(\d+)\s*(?:minutes?|mins?)\b", r"\1\2m"),
    (r"(?<![\w.])(\d\d?h)(\d\d)\b", r"\1\2m"),
    (r"(?<=\d-\d\d)t(?=\d\d:)", " "),
)


class Start(NamedTuple):
    at: int
    local: bool = False
    """Read in the server's time zone."""


def duration(text: str) -> int:
    amounts = re.findall(_AMOUNT, text)
    return round(sum(float(amount) * _UNITS[unit[0]] for amount, unit in amounts))


def take_start(text: str, now: int, zone: ZoneInfo) -> tuple[Start | None, str]:
    """The start that the text names, if any, and the rest of the text."""
    text = _with_colons(text)
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    # "in 1h 30m" may be one delay, or a delay and then a length or a clock.
    split = re.search(_SPLIT_DELAY, text)
    if split and _last_unit(split[1]) + _last_unit(split[2]) in ("wd", "dh", "hm", "ms"):
        raise Ambiguous("start_split", first=split[1], second=split[2])
    found: dict[str, str] = {}
    for name, pattern in _PIECES.items():
        for match in re.finditer(pattern, text):
            if found.setdefault(name, match[1]) != match[1]:
                raise Ambiguous("two_starts")
        text = re.sub(pattern, " ; ", text)  # Keeps the words on either side apart.
    if "time" in found and (other_zone := re.search(_OTHER_ZONE, text)):
        raise Unreadable("start_zone", word=other_zone[0])
    if unclear := re.search(_UNCLEAR, text):
        raise Ambiguous("start_unclear", word=unclear[0])
    if not found:
        return None, text
    start = _start(found, now, zone)
    if start.at < now - MINUTE:
        raise Illegal("start_past", until=start.at)
    if start.at > now + FURTHEST_DAYS * DAY:
        raise Illegal("start_far", limit=FURTHEST_DAYS)
    return start._replace(at=max(now, start.at)), text


def _last_unit(span: str) -> str:
    return str(re.findall(_AMOUNT, span)[-1][1][0])


def _with_colons(text: str) -> str:
    """Writes 20h30 as 20:30 where `at` or a day shows that it is no span. Otherwise it asks."""

    def with_colon(found: re.Match[str]) -> str:
        return f" {found[1]}:{found[2] or '00'} "

    def has(*pieces: str) -> bool:
        return any(re.search(_PIECES[piece], text) for piece in pieces)

    if not has("time"):
        text = re.sub(rf"\bat\s+{_IN_HOURS}(?!{PER_MOVE})", with_colon, text)
    if has("time", "stamp", "delay", "now") or not (doubtful := re.search(_MAYBE_A_TIME, text)):
        return text
    if ":" not in doubtful[0] and not has("date", "weekday", "near", "zone"):
        raise Ambiguous("time_or_span", word=doubtful[0], time=with_colon(doubtful).strip())
    return re.sub(_MAYBE_A_TIME, with_colon, text)


def _time_of_day(found: dict[str, str]) -> str:
    """In a form that dateutil reads. 7:30 may be either half of the day, but 07:30 is not."""
    time = re.sub(r"(?<=\d)\.(?=\d)", ":", found["time"]).replace(".", "").replace("noon", "12:00")
    period = "night" if found.get("near") == "tonight" else found.get("period")
    hour = int(re.split(r"\D", time)[0])
    if period == "night" and (hour < 5 or hour == 12):  # That is after midnight, on another day.
        raise Ambiguous("start_unclear", word=" ".join(found.values()))
    if time.endswith("m") or hour > 12:
        return time
    if period:
        return f"{time}{'am' if period == 'morning' else 'pm'}"
    if hour < 12 and time[0] != "0" and "zone" not in found and "-" not in found.get("date", ""):
        raise Ambiguous("morning_or_evening", time=time)
    return time


def _start(found: dict[str, str], now: int, zone: ZoneInfo) -> Start:
    match found:
        case {"stamp": seconds, **others} if not others:
            return Start(int(seconds) * SECOND)
        case {"delay": delay, **others} if not others:
            return Start(now + duration(delay))
        case {"now": _, **others} if not others:
            return Start(now)
    if found.keys() & {"stamp", "delay", "now"}:
        raise Ambiguous("two_starts")
    if "time" not in found:
        raise Unreadable("start_needs_time")
    local = "zone" not in found
    return Start(_on_calendar(found, now, zone if local else UTC), local)


def _on_calendar(found: dict[str, str], now: int, zone: tzinfo) -> int:
    from dateutil import parser  # Here, so that a bot without tournaments does not carry it.

    present = datetime.fromtimestamp(now // SECOND, zone).replace(tzinfo=None, second=0)
    today = present.replace(hour=0, minute=0)
    time = _time_of_day(found)
    day = today + timedelta(days=found.get("near") == "tomorrow")
    try:
        weekday = parser.parse(found["weekday"][:3], default=today) if "weekday" in found else None
        if "date" in found:
            day = parser.parse(found["date"], default=today)
            if day < today and not re.search(r"\d{4}", found["date"]):
                day = parser.parse(found["date"], default=datetime(today.year + 1, 1, 1))
        elif weekday and "near" not in found:
            day = weekday + timedelta(weeks="next" in found and weekday == today)
        wall = parser.parse(time, default=day)
    except (ValueError, OverflowError):
        raise Unreadable("start_unclear", word=" ".join(found.values())) from None
    if (weekday and weekday.weekday() != wall.weekday()) or {"date", "near"} <= found.keys():
        raise Ambiguous("two_starts")
    part = "night" if found.get("near") == "tonight" else found.get("period")
    if part and (part == "morning") != (wall.hour < 12):
        raise Ambiguous("two_starts")
    if wall < present and not found.keys() & {"date", "near"}:
        wall += timedelta(days=7 if weekday else 1)
    if abs(wall.year - today.year) > 1:
        raise Illegal("start_far", limit=FURTHEST_DAYS)
    early, late = (wall.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
    if early != late:
        raise Ambiguous("start_clocks_change")
    return int(early) * SECOND


def next_week(first: int, zone: ZoneInfo, after: int) -> int:
    """The next moment with the weekday and the local time of `first`, whatever summer time does."""
    moment = datetime.fromtimestamp(first // SECOND, zone) + timedelta(weeks=1)
    while moment.timestamp() * SECOND <= after:
        moment += timedelta(weeks=1)  # Python adds to the time on the wall.
    return int(moment.timestamp()) * SECOND
