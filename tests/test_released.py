"""What release 1.0.0 promised. Its buttons are still in channels, and its commands in habits.

This is written out, and not read from the code. A release may add to it, but change nothing.
"""

import re
from pathlib import Path

import pytest

from bot.chat.computer import Computer
from bot.chat.handling.command import parse_button_id
from bot.engine.coach.findings import Hint, Mark, Reason, Review, Slip
from tests.club import answer_of, text_of
from tests.registered import ACTIONS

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
        "level": ["1", "2", "3", "4", "5", "6"],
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

BUTTON_IDS = [
    *("qb:rules:qubic", "qb:rules:scorefour", "qb:rules:3t", "qb:rules:3t-4d"),
    *("qb:accept:1", "qb:decline:1"),
    "qb:move:2:2",
    *("qb:pad:2:2:-1", "qb:pad:2:2:2"),
    "qb:claim:2",
    *("qb:aim:2:0:-1:-1", "qb:aim:2:0:1:0"),
    "qb:line:2:0:0:26",
    "qb:score:2:0:0:26",
    "qb:done:2",
    "qb:more:2",
    "qb:hint:2:2",
    *("qb:draw:2:2", "qb:undo:2:2"),
    *("qb:agree:2:1", "qb:refuse:2:1"),
    *("qb:views:2", "qb:view:2:grid", "qb:view:2:row", "qb:view:2:tower", "qb:view:2:text"),
    "qb:put:2:2:26",
    *("qb:resign:2", "qb:keep"),
    *("qb:quit:2:1", "qb:quit:2:0"),
    "qb:rematch:1",
    "qb:replay:1",
    *("qb:step:1:1:first", "qb:step:1:1:back", "qb:step:1:1:next", "qb:step:1:1:last"),
    *("qb:review:1", "qb:overview:1:grid"),
    *(
        "qb:mark:1:0:first:tower",
        "qb:mark:1:0:back:tower",
        "qb:mark:1:0:next:tower",
        "qb:mark:1:0:return:tower",
        "qb:mark:1:0:turn:tower",
    ),
    *("qb:threat:3:0:allowed:1:grid", "qb:threat:3:1:passed:1:grid"),
    "qb:board:1",
    *("qb:plane:1:0:-1", "qb:plane:1:0:2"),
    "qb:solve:1:0:5",
    *("qb:reveal:1", "qb:forfeit:1"),
    *(
        "qb:puzzle:,,",
        "qb:puzzle:win,3,",
        "qb:puzzle:defend,,",
        "qb:puzzle:spot,,row",
        "qb:puzzle:,,column",
        "qb:puzzle:,,plane diagonal",
        "qb:puzzle:,,pillar",
        "qb:puzzle:,,staircase",
        "qb:puzzle:,,space diagonal",
    ),
    "qb:daily",
    *("qb:top:qubic:1", "qb:top:scorefour:1", "qb:top:3t:1", "qb:top:3t-4d:2", "qb:solvers:1"),
    "qb:history:{me}:1",
    *(
        "qb:pref:view:row",
        "qb:pref:view:tower",
        "qb:pref:view:text",
        "qb:pref:view:grid",
        "qb:pref:theme:light",
        "qb:pref:theme:dark",
        "qb:pref:pings:off",
        "qb:pref:pings:on",
    ),
    *("qb:play:qubic", "qb:play:scorefour", "qb:play:3t", "qb:play:3t-4d"),
    "qb:mydata:{me}",
    "qb:never:{me}",
    "qb:reset:{me}:{now}",
    "qb:forget:{me}:{now}",
]
"""Games 1 and 3 are over, game 2 is running, and attempt 1 is an open puzzle."""

LATER_BUTTON_IDS = [
    *("qb:challenge:qubic", "qb:games:1", "qb:take:1", "qb:watch:1", "qb:level:1:2"),
    *("qb:sure:1:0:5", "qb:record:1", "qb:world:qubic:1", "qb:remove:1:2:3"),
    *("qb:block:1:0", "qb:blocks:1", "qb:unblock:1"),
    *("qb:details:1:grid", "qb:answer:1:0:5", "qb:skip:1", "qb:solution:1"),
    *("qb:analyse:1:0", "qb:analysis:1:0:0:grid:next", "qb:analysis_think:1:0:0:grid"),
    *("qb:analysis_move:1:0:0:grid:5", "qb:analysis_best:1:0:0:grid:5"),
    *("qb:analysis_panel:1:0:0:grid:1", "qb:analysis_copy:1:0:0", "qb:analysis_play:1:0:0:3"),
    *("qb:tutorial:", "qb:tutorial:3t", "qb:lesson:1:3t:0", "qb:lesson-answer:1:3t:0"),
    *("qb:lesson-plane:1:3t:0:1", "qb:lesson-cell:1:3t:0:5", "qb:lesson-aim:1:3t:0:5"),
    *("qb:lesson-play:3t", "qb:month:now:1"),
    *("qb:tnew:swiss", "qb:tnew:arena", "qb:tjoin:1", "qb:tback:1", "qb:tleave:1:0"),
    *("qb:tpause:1", "qb:tstart:1", "qb:tcancel:1:0", "qb:ttable:1:1"),
]
"""Added since. Each is promised from the release that first has it."""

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


@pytest.fixture
def no_search(monkeypatch):
    """What the engine finds in the games below. Starting it would take most of the test's time."""
    win = (3, 2, 15)
    allowed = Mark(7, Slip.ALLOWED_WIN, win, better=3, lost=True)
    passed = Mark(8, Slip.PASSED_CHAIN, passed_up=win, better=3)
    missed = Mark(5, Slip.MISSED_BLOCK, better=3, lost=True)

    async def work_out(computer, job):
        if job.function.endswith(":hint"):
            return Hint(24, Reason.BUILD, ((24, 25, 26),))
        moves = job.arguments[0][-1].moves
        return Review((missed,) if len(moves) == 7 else (allowed, passed), turning_point=0)

    monkeypatch.setattr(Computer, "work_out", work_out)


def test_later_buttons_are_routed_and_every_action_is_written_out():
    for each in LATER_BUTTON_IDS:
        parse_button_id(each, ACTIONS)
    assert {each.split(":")[1] for each in BUTTON_IDS + LATER_BUTTON_IDS} == set(ACTIONS)


def test_the_docs_list_every_action():
    page = (Path(__file__).parent.parent / "docs/interfaces.md").read_text(encoding="utf-8")
    listed = page.partition("## Button ids")[2].partition("\n## ")[0]
    assert set(ACTIONS) <= set(re.findall(r"`([\w-]+)[:`]", listed))


async def test_buttons_are_routed_and_not_called_stale(club, no_search):
    async def tap(custom_id):
        result = await club.tap_id(club.alice, custom_id)
        assert result.acknowledged, custom_id
        return text_of(answer) if (answer := answer_of(result)) else ""

    await club.start()
    await club.play("1a1 2a2 1b1 3b4 1c1 4c2 1d1")
    await club.start("3t casual")
    await club.play("1a1 1b1")
    elsewhere = club.guild.create_text_channel("other")
    await club.start(channel=elsewhere)
    await club.play("1a1 2a2 1b1 3b4 1d3 4c2 1d2 2d3 4a4 3a3", channel=elsewhere)
    await club.send(club.bob, "!resign", elsewhere)
    await club.send(club.alice, "!review 3")
    await club.send(club.alice, "!puzzle 2")

    stale = await tap("qb:gone")
    assert stale == await tap("qb:move:2") == await tap("qb:view:2:sideways") != ""
    now = int(club.env.now().timestamp() * 1000)
    tapped = [each.format(me=club.alice.id, now=now) for each in BUTTON_IDS]
    assert [each for each in tapped if await tap(each) == stale] == []
