"""What release 1.0.0 promised. Its commands are still in people's habits.

This is written out, and not read from the code. A release may add to it, but change nothing.
"""

import pytest

from tests.club import text_of

TEXT, NUMBER, USER = 3, 4, 6
GAMES = ["qubic", "scorefour", "3t", "3t-4d"]
VIEWS = ["grid", "row", "tower", "text"]

COMMANDS = {
    "challenge": {
        "opponent": USER,
        "game": GAMES,
        "seat": ["first", "second"],
        "clock": TEXT,
        "options": TEXT,
        "third": USER,
    },
    "play": {
        "game": GAMES,
        "level": TEXT,
        "seat": ["first", "second"],
        "clock": TEXT,
        "options": TEXT,
    },
    "accept": {"player": USER},
    "decline": {"player": USER},
    "cancel": {},
    "rematch": {},
    "move": {"cell": TEXT, "claim": TEXT},
    "claim": {"line": TEXT},
    "done": {},
    "resign": {},
    "abort": {},
    "draw": {},
    "undo": {},
    "board": {"view": VIEWS, "player": USER},
    "games": {},
    "replay": {"id": NUMBER},
    "leaderboard": {"game": ["qubic", "scorefour", "3t", "3t-4d", "puzzles"], "page": NUMBER},
    "profile": {"player": USER},
    "history": {"player": USER, "page": NUMBER},
    "review": {"id": NUMBER},
    "hint": {},
    "puzzle": {
        "task": [
            "daily",
            "1",
            "2",
            "3",
            "4",
            "5",
            "6",
            "7",
            "8",
            "9",
            "defence",
            "spot",
            "drill",
            "solution",
        ],
        "kind": ["row", "column", "plane diagonal", "pillar", "staircase", "space diagonal"],
    },
    "solve": {"answer": TEXT},
    "rules": {"game": GAMES},
    "help": {"command": TEXT},
    "prefs": {"view": VIEWS, "theme": ["dark", "light"], "pings": ["on", "off"]},
    "mydata": {},
    "forgetme": {},
    "settings": {
        "setting": ["prefix", "channels", "game", "clock", "threads", "pings", "daily", "reset"],
        "value": TEXT,
    },
    "end": {"id": NUMBER, "player": USER},
}
"""Each with its slash options: a type, or the values of a text option's choices."""
REQUIRED = {("move", "cell"), ("claim", "line"), ("solve", "answer")}
ALIASES = {"m": "move", "top": "leaderboard", "lb": "leaderboard", "puzzles": "puzzle"}

pytestmark = pytest.mark.config("limits.commands_per_minute = 10000")


async def test_slash_commands_keep_their_options_and_choices(club):
    (synced,) = [each.json for each in club.env.http_requests if each.method == "PUT"]
    registered = {command["name"]: command.get("options", ()) for command in synced}
    for name, released in COMMANDS.items():
        options = {option["name"]: option for option in registered[name]}
        for key, kind in released.items():
            choices = {choice["value"] for choice in options[key].get("choices", ())}
            if isinstance(kind, list):
                assert options[key]["type"] == TEXT and choices >= set(kind), (name, key)
            else:
                assert options[key]["type"] == kind and not choices, (name, key)
        assert {(name, key) for key in options if options[key].get("required")} <= REQUIRED


async def test_typed_commands_are_answered(club):
    async def answer(word):
        return text_of((await club.send(club.join("newcomer"), f"!{word}"))[0])

    assert await club.send(club.alice, "!nonsense") == []
    for name in COMMANDS:
        assert await answer(name), name
    for alias, name in ALIASES.items():
        assert (await answer(alias)).split()[0] == (await answer(name)).split()[0], alias
