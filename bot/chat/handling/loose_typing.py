"""What a message asks of the bot, though phones and people are untidy."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.game.typed.cells import is_nearly_a_move, is_only_claim, is_only_move

SYNONYMS = {
    "stats": "profile",
    "takeback": "undo",
    "about": "help",
    "preferences": "prefs",
    "setting": "settings",
    "rule": "rules",
    "leaderboards": "leaderboard",
    "howtoplay": "rules",
}
"""Guessed names that run the command."""
_NAMED_ONLY = {
    **dict.fromkeys(("surrender", "forfeit", "giveup", "quit", "concede", "ff"), "resign"),
    **dict.fromkeys(("yes", "ok", "join", "agree"), "accept"),
    **dict.fromkeys(("no", "deny", "reject", "refuse"), "decline"),
    "tie": "draw",
    "mv": "move",
}
"""Guesses that would cost too much if they were meant for another bot."""
_GAMES = {
    **{name: name for name in ("qubic", "scorefour", "score4", "3t")},
    **dict.fromkeys(("tictactoe", "ttt"), ""),
}
_BLOCK_LIST = ("unblock", "blocks", "blocked")
"""The list is where one unblocks. With the name that follows, `block` would do the opposite."""
_LANGUAGE = ("language", "lang")
_TAKE_A_GAME = ("play", "challenge", "rules", "leaderboard")
_PLACING = ("play", "place", "put", "drop", "go", "mark", "mv")

GAME_NUMBER = re.compile(r"\bgame\s{0,3}#?([0-9]{1,15})\b:?", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_QUOTED = re.compile(r"\s*(?:>|>>>)\s|\s*~~.*~~\W*\Z", re.DOTALL)
_FORMATTING = re.compile(r"\s*(?:(?:-#|#{1,3})\s|[*_`|])[\s*_`|]*")
_WORD = re.compile(r"\s*(tic.?tac.?toe|score ?(?:four|4)|3t|[a-z]+)(.*)", re.I | re.DOTALL)
# `!accept.`, `!m2b3`, `!challenge@friend`, `!resign😢`; but `!top10` may be another bot's.
_MAY_FOLLOW = re.compile(
    r"\s|\Z|[.,!?:;]+(?!\w)|<a?[@:]|[0-9.]+\s*[a-z]\s*[0-9]|:?[a-d][0-9]|[^\w -~]", re.IGNORECASE
)


class Speaker(Enum):
    """From whom a reading holds. From anybody else the message is chat, or another bot's."""

    ANYBODY = auto()
    INVOLVED = auto()
    """In a game or a challenge here."""
    PLAYER = auto()
    TO_MOVE = auto()


class Reading(NamedTuple):
    command: str
    text: str
    speaker: Speaker = Speaker.ANYBODY
    misspelt: str | None = None
    """What was typed, if the command is only to be named."""


def is_chat(content: str, prefix: str) -> bool:
    """A quick test that a message in a server has no reading. False leaves the question open."""
    if _folded(content[: len(prefix)]) == _folded(prefix) or _folded(content[:2]) == "<@":
        return False
    return _DIGIT.search(unicodedata.normalize("NFKC", content)) is None  # A cell has one.


def readings(
    content: str, prefixes: Collection[str], names: Mapping[str, str], direct: bool = False
) -> list[Reading]:
    """Likeliest first. `names` gives the command for each name; `direct` needs no prefix."""
    if _QUOTED.match(content):
        return []
    prefix = prefix_of(content, prefixes)
    if prefix is None and (formatting := _FORMATTING.match(content)):
        return _formatted(content[formatting.end() :], prefixes, names, direct)
    text = content[len(prefix or "") :]
    addressed = direct or (prefix or "").startswith("<@")
    if addressed:
        text = re.sub(r"^[^\w<~>]+", "", text)
    if is_only_move(GAME_NUMBER.sub(" ", text, count=1)):
        return [Reading("move", text, Speaker.ANYBODY if addressed else Speaker.TO_MOVE)]
    found = _command(text, names, addressed) if addressed or prefix else _unprefixed(text)
    if not found and is_nearly_a_move(text):  # The move's refusal then shows the form.
        return [Reading("move", text, Speaker.TO_MOVE)]
    return found


def prefix_of(content: str, prefixes: Collection[str]) -> str | None:
    """As it was typed, in whatever width and case."""
    starts = ((content[: len(each)], each) for each in prefixes)
    return next((typed for typed, each in starts if _folded(typed) == _folded(each)), None)


def lone_word(content: str, prefixes: Collection[str]) -> str:
    """The one word after a prefix. Empty if the message is anything else."""
    prefix = prefix_of(content, prefixes)
    if prefix is None or _QUOTED.match(content):
        return ""
    word, rest = _first_word(content[len(prefix) :])
    return "" if re.search(r"\w", rest) else word


def _formatted(
    content: str, prefixes: Collection[str], names: Mapping[str, str], direct: bool
) -> list[Reading]:
    """Only a player's own move or claim: all else may be telling a friend what to type."""
    for found in readings(re.sub(r"[*_`|]", "", content).lstrip("# "), prefixes, names, direct):
        if found.command == "move" and is_only_move(found.text) and not found.misspelt:
            return [found._replace(speaker=Speaker.TO_MOVE)]
        if found.command == "claim" and is_only_claim(found.text) and not found.misspelt:
            return [found._replace(speaker=Speaker.PLAYER)]
    return []


def _unprefixed(text: str) -> list[Reading]:
    """`move 2b2` and `claim 1a1 1c1`, from a player who forgot the prefix."""
    word, rest = _first_word(text)
    if word in ("move", *_PLACING) and is_only_move(GAME_NUMBER.sub(" ", rest, count=1)):
        return [Reading("move", rest, Speaker.TO_MOVE)]
    if word == "move" and is_nearly_a_move(rest):
        return [Reading("move", rest, Speaker.TO_MOVE)]
    if word == "claim" and is_only_claim(rest):
        return [Reading("claim", rest, Speaker.PLAYER)]
    return []


def _command(text: str, names: Mapping[str, str], addressed: bool) -> list[Reading]:
    word, rest = _first_word(text)
    if not word or not (addressed or _MAY_FOLLOW.match(rest)):
        return []
    found = []
    if word in (*_PLACING, *_GAMES) and is_only_move(rest):
        found.append(Reading("move", rest, Speaker.PLAYER))
    if name := names.get(word) or names.get(SYNONYMS.get(word, "")):
        found.append(Reading(name, rest))
    elif word == "commands":
        found.append(Reading("help", rest.strip() or word))
    elif word in _BLOCK_LIST:
        found.append(Reading("block", ""))
    elif word in _LANGUAGE:
        found.append(Reading("prefs", f"language {rest.strip()}"))
    elif word in _GAMES:
        found.append(_after_a_game(_GAMES[word], rest, names))
    elif name := _near_miss(word, names):
        found.append(Reading(name, rest, Speaker.ANYBODY if addressed else Speaker.INVOLVED, word))
    return found


def _first_word(text: str) -> tuple[str, str]:
    """The rest is left as typed, because a new prefix may be any character."""
    head = re.match(r"\s*\S*", text)
    assert head is not None
    match = _WORD.match(_folded(head[0]) + text[head.end() :])
    return (re.sub(r"[\W_]", "", match[1].lower()), match[2]) if match else ("", text)


def _after_a_game(game: str, text: str, names: Mapping[str, str]) -> Reading:
    """`!qubic`, `!qubic @friend` and `!qubic rules`."""
    word, rest = _first_word(text)
    if name := names.get(SYNONYMS.get(word, word)):
        return Reading(name, f"{game} {rest}" if name in _TAKE_A_GAME else rest)
    return Reading("challenge" if re.search(r"@|[0-9]{17}", text) else "play", f"{game} {text}")


def _near_miss(word: str, names: Mapping[str, str]) -> str | None:
    if word in _NAMED_ONLY:
        return _NAMED_ONLY[word]
    return names.get(_closest(word[:20], tuple(names)))


@lru_cache(1000)  # Other bots' commands come again and again.
def _closest(word: str, names: tuple[str, ...]) -> str:
    close = get_close_matches(word, [name for name in names if len(name) > 3], 1, 0.75)
    return close[0] if close else ""


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(char for char in text if unicodedata.category(char) != "Cf")
