"""What follows `tournament new` or `edit`, in any order."""

import re
from dataclasses import fields, replace
from difflib import get_close_matches
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.game.clock import DAY, MINUTE, TimeControl
from bot.game.errors import Ambiguous, Illegal, Refusal, Unreadable
from bot.game.options import OpeningKind, Options
from bot.game.tournaments.local_times import in_english
from bot.game.tournaments.scoring import Format
from bot.game.tournaments.typed_times import DURATION, PER_MOVE, Start, duration, take_start
from bot.game.typed.cells import fold
from bot.game.typed.options import RequestedOptions, parse_options
from bot.game.variants import Variant

MOST_ROUNDS = 15
SHORTEST_ARENA, USUAL_ARENA, LONGEST_ARENA = MINUTE, 45 * MINUTE, DAY
USUAL_CLOCK = TimeControl(5 * MINUTE, 3000)
LONGEST_TEXT = 300

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ROUNDS = r"(?<![\w.+:-])(-?\d{1,9})[\s-]*(?:rounds?|r)\b|\brounds?\s*[:=]?\s*(\d{1,9})\b(?![+:])"
_ROUND_ROBIN = r"\bround[\s-]*robin\b"
_WEEKLY = r"\bweekly\b|\b(?:every|each)\s+week\b|\bevery(?=\s+(?:mon|tue|wed|thu|fri|sat|sun))"
_FORMAT = r"\b(?:swiss|arena)\b"
_FILLER = r"\b(?:an?(?!\s+move)|at|on|for|of|this|start(?:s|ing)?|lasting|long|tournament|please)\b"
_OF_A_GAME = {"variant", "control", "casual", "auto", "opening"}
_GAME_OPTIONS = {*_OF_A_GAME, "thread", "players"}
_OWN_WORDS = ("swiss", "arena", "rounds", "weekly", "tomorrow")


class TournamentPlan(NamedTuple):
    format: Format
    options: Options
    rounds: int | None = None
    """Swiss; None leaves it to the size of the field."""
    length: int | None = None
    """Arena."""
    start: Start | None = None
    """None: when an organiser says so."""
    weekly: bool = False
    threads: bool = True
    named: frozenset[str] = frozenset()
    """The fields, of the plan and of its options, that the words set."""


def parse_plan(
    text: str,
    usual_game: Variant,
    now: int,
    zone: ZoneInfo,
    language: str = "en",
    base: TournamentPlan | None = None,
) -> TournamentPlan:
    """What the words do not name is as in `base`, the plan that they edit, or else as usual."""
    named = _named_parts(text, now, zone, language, base.format if base else None)
    if base is None:
        base = TournamentPlan(named["format"], Options(usual_game, control=USUAL_CLOCK))
    options = replace(base.options, **{part: named[part] for part in named.keys() & _OF_A_GAME})
    if options.auto and not options.variant.scored:
        if "auto" in named:
            raise Illegal("plan_auto")
        options = replace(options, auto=False)
    if not options.allows_opening(options.opening):
        if "opening" in named:
            raise Illegal("plan_balanced")
        options = replace(options, opening=OpeningKind.EMPTY)
    own = {part: named[part] for part in named.keys() - _OF_A_GAME}
    plan = base._replace(options=options, named=frozenset(named), **own)
    if plan.weekly and plan.start is None:
        raise Unreadable("weekly_needs_start")
    if plan.format is Format.SWISS:
        return plan._replace(length=None)
    length = plan.length or USUAL_ARENA
    if options.control != USUAL_CLOCK and options.control.allowance > length:
        raise Illegal("arena_clock")
    return plan._replace(rounds=None, length=length)


def _named_parts(
    text: str, now: int, zone: ZoneInfo, language: str, format: Format | None
) -> dict[str, Any]:
    """By the names of the fields of a plan and of its options. `format` is the one so far."""
    if len(text) > LONGEST_TEXT:
        raise Illegal("plan_long", limit=LONGEST_TEXT)
    text = " ".join(in_english(fold(text), language).split())
    text = re.sub(r"\bscore[\s_-]*4\b", "scorefour", text)
    text = re.sub(r"\b3t(?:[\s_-]+in)?[\s_-]*4\s*d\b", "3t4d", text)
    for number, word in enumerate(_NUMBERS, 1):
        text = re.sub(rf"\b{word}(?=[\s-]+(?:round|min|hour|day))", str(number), text)
    text, weekly = re.subn(_WEEKLY, " ", re.sub(r"\b([a-z]{3,6}day)s\b", r"weekly \1", text))
    text, once = re.subn(r"\bonce\b", " ", text)
    if weekly and once:
        raise Ambiguous("plan_conflict", first="weekly", second="once")
    text, round_robin = re.subn(_ROUND_ROBIN, " ", text)
    text = re.sub(r"\bswiss\s+(\d+)(?=\s*$|[\s,]+(?:\d|in\b|at\b))", r"swiss \1 rounds", text)
    rounds, text = _take_rounds(text)
    start, text = take_start(text, now, zone)
    if round_robin and rounds is None:
        rounds = MOST_ROUNDS
    named_format, text = _take_format(re.sub(_FILLER, " ", text))
    if not (named_format or format):
        if rounds is None:
            raise Unreadable("which_format")
        named_format = Format.SWISS
    length = None
    if (named_format or format) is Format.ARENA:
        if rounds is not None:
            raise Illegal("arena_has_no_rounds")
        length, text = _take_length(text)
    requested = _game_options(text)
    parts = {part: getattr(requested, part) for part in _OF_A_GAME} | {
        "format": named_format,
        "rounds": rounds,
        "length": length,
        "start": start,
        "weekly": bool(weekly) if weekly or once else None,
        "threads": requested.thread,
    }
    return {part: value for part, value in parts.items() if value is not None}


def _take_rounds(text: str) -> tuple[int | None, str]:
    asked = sorted({int(before or after) for before, after in re.findall(_ROUNDS, text)})
    if len(asked) > 1:
        raise Ambiguous("plan_conflict", first=str(asked[0]), second=str(asked[1]))
    if asked and not 1 <= asked[0] <= MOST_ROUNDS:
        raise Illegal("rounds_range", limit=MOST_ROUNDS)
    return asked[0] if asked else None, re.sub(_ROUNDS, " ", text)


def _take_format(text: str) -> tuple[Format | None, str]:
    named = set(re.findall(_FORMAT, text))
    if len(named) > 1:
        raise Ambiguous("plan_conflict", first="swiss", second="arena")
    return Format(named.pop()) if named else None, re.sub(_FORMAT, " ", text)


def _take_length(text: str) -> tuple[int | None, str]:
    """Of two spans, the longer is the arena's and the shorter the clock's."""
    spans = [
        match
        for match in re.finditer(rf"{DURATION}(?!{PER_MOVE})", text)
        if duration(match[0]) >= SHORTEST_ARENA and not text[: match.start()].endswith("clock ")
    ]
    if not spans:
        return None, text
    longest = max(spans, key=lambda match: duration(match[0]))
    if duration(longest[0]) > LONGEST_ARENA:
        raise Illegal("arena_long")
    return duration(longest[0]), f"{text[: longest.start()]} {text[longest.end() :]}"


def _game_options(text: str) -> RequestedOptions:
    """A challenge's options, with refusals that speak of tournaments."""
    text = re.sub(r"\bthreads\b", "thread", re.sub(r"\bnothreads\b", "nothread", text))
    if "3t" not in text:
        text = re.sub(r"\b([34])\s*d\b", r"\1days", text)
    try:
        requested = parse_options(text)
    except Refusal as refusal:
        word = str(refusal.details.get("word", ""))
        guesses = [*get_close_matches(word, _OWN_WORDS, 1, 0.7), refusal.details.get("guess")]
        if word and guesses[0]:
            raise Unreadable("plan_guess", word=word, guess=guesses[0]) from None
        if word:
            raise Unreadable("plan_unknown", word=word) from None
        if refusal.code == "player_count":
            raise Illegal("plan_field") from None
        if refusal.code == "level_range":
            raise _not_a_level(text) from None
        if refusal.code == "options_conflict":
            raise Ambiguous("plan_conflict", **refusal.details) from None
        raise
    if requested.world or requested.best_of:
        raise Unreadable(
            "plan_unknown", word="world" if requested.world else f"bo{requested.best_of}"
        )
    if requested.guide is not None:
        raise Unreadable("plan_unknown", word="guide")
    if requested.opening is OpeningKind.ODDS:
        raise Illegal("plan_odds")
    if requested.level:
        raise _not_a_level(text)
    asked = {part.name for part in fields(requested) if getattr(requested, part.name) is not None}
    if requested.players not in (None, 2) or not asked <= _GAME_OPTIONS:
        raise Illegal("plan_two_players")
    return requested


def _not_a_level(text: str) -> Refusal:
    """A challenge takes a bare number for the computer's level."""
    number = re.search(r"(?<![\w+.])(?<!level )\d+(?![\w+])", text)
    return Ambiguous("plan_bare_number", word=number[0]) if number else Illegal("plan_two_players")
