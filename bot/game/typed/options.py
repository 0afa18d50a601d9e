"""Games, clocks and the other options of a challenge, as people type them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any, Literal

from bot.game.clock import DAY, HOUR, MINUTE, SECOND, TimeControl
from bot.game.errors import Ambiguous, Illegal, Refusal, Unreadable
from bot.game.options import MATCH_LENGTHS, MAX_PLAYERS, OpeningKind
from bot.game.strength import as_level, in_tenths
from bot.game.typed.cells import fold
from bot.game.variants import QUBIC, THREE_T, THREE_T_4D, VARIANTS, Variant

SHORTEST_MOVE, LONGEST_MOVE = 30 * SECOND, 7 * DAY
MOST_MINUTES = MOST_INCREMENT = 180


@dataclass(frozen=True, slots=True)
class RequestedOptions:
    """What was asked for; None where nothing was said."""

    variant: Variant | None = None
    players: int | None = None
    seat: int | None = None
    casual: bool | None = None
    auto: bool | None = None
    thread: bool | None = None
    control: TimeControl | None = None
    level: float | None = None
    world: bool | None = None
    best_of: int | None = None
    against: Literal["anyone", "computer", "crowd"] | None = None
    guide: bool | None = None
    opening: OpeningKind | None = None


_WORDS: dict[str, tuple[str, object]] = {
    **{name.replace("-", ""): ("variant", variant) for name, variant in VARIANTS.items()},
    "first": ("seat", 0),
    "1st": ("seat", 0),
    "second": ("seat", 1),
    "2nd": ("seat", 1),
    "third": ("seat", 2),
    "3rd": ("seat", 2),
    "casual": ("casual", True),
    "unrated": ("casual", True),
    "rated": ("casual", False),
    "auto": ("auto", True),
    "thread": ("thread", True),
    "nothread": ("thread", False),
    "guide": ("guide", True),
    "guided": ("guide", True),
    "noguide": ("guide", False),
    "unguided": ("guide", False),
    **{kind.value: ("opening", kind) for kind in OpeningKind},
    "handicap": ("opening", OpeningKind.ODDS),
    "world": ("world", True),
    "global": ("world", True),
    "easy": ("level", 1),
    "medium": ("level", 3),
    "hard": ("level", 5),
    "bullet": ("control", TimeControl(2 * MINUTE, SECOND)),
    "blitz": ("control", TimeControl(5 * MINUTE, 3 * SECOND)),
    "rapid": ("control", TimeControl(10 * MINUTE, 5 * SECOND)),
    "anyone": ("against", "anyone"),
    "computer": ("against", "computer"),
    "crowd": ("against", "crowd"),
}
_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), SECOND),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), 7 * DAY),
}
_3D = r"(?:3[\s-]?d|three[\s-]dimensional)"
_TIC_TAC_TOE = r"(?:tick?[\s_-]*tack?[\s_-]*toe|noughts (?:and|&) crosses|ttt)"
_GAME_NAMES = (
    (rf"\b(?:{_3D}\s*)?connect[\s_-]*(?:four|4)(?:\s*(?:advanced|{_3D}))?\b", "scorefour"),
    (r"\bscore[\s_-]*(?:four|4)\b", "scorefour"),
    (rf"\b3(?:\s*[x×*]\s*3){{3}}\b|\b4d\s*{_TIC_TAC_TOE}|\b{_TIC_TAC_TOE}\s*4d\b", "3t-4d"),
    (r"\b3(?:\s*[x×*]\s*3){2}\b", "3t"),
    (r"\b4(?:\s*[x×*]\s*4){2}\b", "qubic"),
)
_ANY_GAME = re.compile(rf"\b(?:{_3D}\s*)?{_TIC_TAC_TOE}(?:\s*{_3D})?\b")
_SPELLINGS = (
    (r"@(?:everyone|here)\b|\b(?:anybody|everyone|everybody|someone|somebody|open)\b", "anyone"),
    (r"\b(?:the\s+)?(?:computer|bot|ai|cpu)\b", "computer"),
    (r"\b(?:as\s+)?(?:(?:the|a)\s+)?crowd\b", "crowd"),
    (r"(?<![\w.])([34])\s+d\b", r"\1d"),
    (r"\bclock\W*(?=[\d.]+\s*(?:\+|(?:" + "|".join(_UNITS) + r")\b))", " "),
    (r"\b3t[\s_-]*4d\b", "3t4d"),
    (r"\btwo(?=[\s-]*players?\b)", "2"),
    (r"\bthree(?=[\s-]*players?\b)", "3"),
    (r"\b(?:best[\s_-]*of|bo)[\s_-]*(?=\d+\b)", "bo"),
    (r"\b(?:(?:an?|the)\s+)?(balanced|empty)\s+(?:opening|start|board)s?\b", r"\1"),
    (r"\b(?:no|without)[\s_-]*(?:odds|handicap)\b", "empty"),
    (r"\bthe\s+world\b", "world"),
    (r"\bno[\s_-]*thread\b", "nothread"),
    (r"\b(?:(?:no|without)[\s_-]*(?:(?:the|a)\s+)?guide|guide\W+off)\b", "noguide"),
    (r"\b(?:(?:the|a)\s+)?guide(?:\W+on)?\b", "guide"),
    (r"\b(?:per|a|each)\s+move\b|/\s*move\b", " "),
    (r"\b(?:and|vs|versus|with|against|me|(?:a )?game(?: of)?)\b", " "),
)
_NUMBER = r"-?(?:\d+(?:\.\d+)?|(?<!\w)\.\d+)"
_PIECE = re.compile(
    rf"(?P<minutes>{_NUMBER})\s*\+\s*(?P<increment>{_NUMBER})s?\b"
    r"|(?P<players>\d+)[\s-]*(?:p|players?)\b"
    r"|bo(?P<best_of>\d+)\b"
    r"|(?P<dimensions>[34]d)\b"
    # "3 second" is level 3 from the second seat.
    rf"|(?![1-6](?:[.,]\d)?\s+second\b)(?P<amount>{_NUMBER}|\d+,\d+)\s*(?P<unit>{'|'.join(_UNITS)})\b"
    # "2,5" is a level, but "2,5+3" and "2,3 players" are lists.
    rf"|(?:(?:level|lvl|l)\s*)?(?P<level>\d+,\d+(?!\s*\+|[\s-]*(?:p|players?)\b)|{_NUMBER})\b"
    r"|(?P<word>[\w@+]+)"
)


def parse_options(text: str, chosen: RequestedOptions | None = None) -> RequestedOptions:
    """`chosen` holds what was picked from lists, which the text must not contradict."""
    picked = ((part.name, getattr(chosen, part.name)) for part in fields(chosen)) if chosen else ()
    found: dict[str, Any] = {name: value for name, value in picked if value is not None}
    typed = {name: _spelled(name, value) for name, value in found.items()}
    for name, value, piece in _pieces(text):
        if found.setdefault(name, value) != value:
            raise Ambiguous("options_conflict", first=typed[name], second=piece)
        typed.setdefault(name, piece)
    dimensions = found.pop("dimensions", None)
    if dimensions == "4d" and found.get("variant") == THREE_T:
        found["variant"] = THREE_T_4D
    elif dimensions:
        raise Ambiguous("four_d" if dimensions == "4d" else "three_d")
    return RequestedOptions(**found)


def _spelled(name: str, value: object) -> str:
    if isinstance(value, Variant):
        return value.id
    words = (word for word, meaning in _WORDS.items() if meaning == (name, value))
    return str(value) if name == "level" else next(words, name)


def name_games(text: str) -> str:
    """Folded text, with the games' other names replaced by ours."""
    for pattern, name in _GAME_NAMES:
        text = re.sub(pattern, name, text)
    named = re.search(r"\b(?:qubic|scorefour|3t)", text)
    return _ANY_GAME.sub(" " if named else "qubic", text)


def parse_variant(text: str) -> Variant:
    if found := {"3d": QUBIC, "4d": THREE_T_4D}.get(fold(text).strip()):
        return found
    try:
        requested = parse_options(text)
    except Refusal:
        requested = RequestedOptions()
    if requested.variant is None or requested != RequestedOptions(variant=requested.variant):
        raise Unreadable("game_expected")
    return requested.variant


def parse_level(text: str) -> float:
    """A level in tenths, with a point or a comma."""
    try:
        return as_level(in_tenths(float(fold(text).replace(",", "."))))
    except ValueError:
        raise Illegal("level_range") from None


def spell_out_days(clock: str) -> str:
    """Where only a clock can stand, 3d is three days."""
    return re.sub(r"(?i)\b([34])\s*d\b", r"\1days", clock)


def parse_control(text: str) -> TimeControl:
    try:
        requested = parse_options(spell_out_days(fold(text)))
    except Unreadable:
        requested = RequestedOptions()
    if requested.control is None or requested != RequestedOptions(control=requested.control):
        raise Unreadable("clock_expected")
    return requested.control


def _pieces(text: str) -> Iterator[tuple[str, object, str]]:
    text = name_games(fold(text))
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    for match in _PIECE.finditer(text):
        yield (*_meaning(match), match[0])


def _meaning(match: re.Match[str]) -> tuple[str, object]:
    if match["minutes"]:
        return "control", _whole_game(float(match["minutes"]), float(match["increment"]))
    if match["players"]:
        if not 2 <= int(match["players"]) <= MAX_PLAYERS:
            raise Illegal("player_count")
        return "players", int(match["players"])
    if match["best_of"]:
        if int(match["best_of"]) not in MATCH_LENGTHS:
            raise Illegal("match_length")
        return "best_of", int(match["best_of"])
    if match["dimensions"]:
        return "dimensions", match["dimensions"]
    if match["amount"]:
        if "," in match["amount"]:
            raise Ambiguous("clock_comma")
        return "control", _per_move(float(match["amount"]) * _UNITS[match["unit"]])
    if match["level"]:
        return "level", parse_level(match["level"])
    return _word(match["word"])


def _word(word: str) -> tuple[str, object]:
    if word in _WORDS:
        return _WORDS[word]
    if word in ("bo", "best", "match"):
        raise Unreadable("match_length")
    if word == "clock":
        raise Unreadable("clock_expected")
    if word.startswith("@"):
        raise Unreadable("not_a_mention")
    for guess in get_close_matches(word, _WORDS, n=1, cutoff=0.7):
        raise Unreadable("option_guess", word=word, guess=guess.replace("3t4d", "3t-4d"))
    raise Unreadable("option_unknown", word=word)


def _per_move(allowance: float) -> TimeControl:
    if allowance < SHORTEST_MOVE:
        raise Illegal("clock_short")
    if allowance > LONGEST_MOVE:
        raise Illegal("clock_long")
    return TimeControl(round(allowance / SECOND) * SECOND)


def _whole_game(minutes: float, increment: float) -> TimeControl:
    whole = minutes.is_integer() and increment.is_integer()
    if not (whole and 1 <= minutes <= MOST_MINUTES and 0 <= increment <= MOST_INCREMENT):
        raise Illegal("clock_total")
    return TimeControl(int(minutes) * MINUTE, int(increment) * SECOND)
