"""Today's bot takes over from 1.0.0 in the middle of a busy evening.

1.0.0 wrote `1.0.0-busy.db` on the simulator, with one case in each channel. `1.0.0-busy.json` has
that server's ids, and the buttons of the messages that 1.0.0 left in it.
"""

import json
import shutil
from pathlib import Path
from unittest.mock import patch

import discord
import pytest
from simcord.builders import ChannelHandle

from bot.chat.receiving.dispatch import Dispatcher
from bot.game.likeness import Counters
from bot.service.play.games import load
from tests.club import answer_of, text_of

FOLDER = Path(__file__).parent / "released"
LEFT = json.loads((FOLDER / "1.0.0-busy.json").read_text())
DOWN_SECONDS = 90
CONFIG = """
database = "upgraded.db"
limits = { commands_per_minute = 10000, games_per_user = 100, challenges_per_user = 100 }
"""
ONLY_SHOWING = {
    *("rules", "move", "pad", "claim", "aim", "more", "views", "view", "resign", "keep"),
    *("hint", "replay", "step", "review", "overview", "mark", "threat", "board", "plane"),
    *("top", "solvers", "history", "mydata", "never"),
}


def action_of(custom_id):
    return custom_id.split(":")[1]


class Server:
    """The simulated Discord as 1.0.0 left it."""

    def __init__(self, club):
        self.club, self.backend = club, club.env.backend
        self.refusals = []
        guild = club.env.create_guild(id=LEFT["guild"])
        self.members, self.channels = {}, {}
        for name, user_id in LEFT["members"].items():
            with self._next_id(user_id):
                user = club.env.create_user(name)
            manager = guild.create_role(name, permissions=discord.Permissions(manage_guild=True))
            self.members[name] = guild.add_member(user, roles=[manager] * (name == "dave"))
        for name, channel_id in LEFT["channels"].items():
            with self._next_id(channel_id):
                self.channels[name] = self._create_channel(guild, name)

    def _next_id(self, value):
        return patch.object(self.backend, "snowflake", lambda: value)

    def _create_channel(self, guild, name):
        if name == "dm":
            return self.members["alice"].user.dm_channel
        if name == "thread":
            parent = self.channels["threads"]
            thread = self.backend.create_thread(parent.id, name, self.backend.bot_user.id)
            return ChannelHandle(self.club.env, guild, thread)
        return guild.create_text_channel(name)

    def said_in(self, channel):
        return [text_of(each) for each in self.club.posts(self.channels[channel])]

    async def type(self, channel, *lines):
        """Each line is a name and a command. Returns the last answer."""
        for line in lines:
            name, command = line.split(maxsplit=1)
            if channel == "dm":
                await self.members[name].send_dm(f"!{command}")
            else:
                await self.members[name].send(self.channels[channel], f"?{command}")
            assert not self.refusals, line
        return self.said_in(channel)[-1]

    async def tap(self, message, action, ending=""):
        """On a message of 1.0.0, by somebody whom it was for. Returns the answer."""
        left = LEFT["messages"][message]
        member, channel = self.members[left["by"]], self.channels[left["channel"]]
        buttons = [{"type": 2, "style": 2, "label": "…", "custom_id": x} for x in left["buttons"]]
        rows = [{"type": 1, "components": buttons[n : n + 5]} for n in range(0, len(buttons), 5)]
        stored = self.backend.create_message(
            *(channel.id, self.backend.bot_user.id, message),
            components=rows,
            flags=discord.MessageFlags(ephemeral=left["private"]).value,
            interaction_metadata=self._shown_to(member) if left["private"] else None,
            broadcast=False,
        )
        custom_id = next(
            each for each in left["buttons"] if action_of(each) == action and each.endswith(ending)
        )
        actor = member.user if left["channel"] == "dm" else member
        result = await actor.click(self.club._as_seen(stored), custom_id=custom_id)
        assert result.acknowledged and not self.refusals, (message, custom_id)
        return text_of(answer) if (answer := answer_of(result)) else ""

    def _shown_to(self, member):
        user = {"id": str(member.id), "username": member.name, "discriminator": "0", "avatar": None}
        return {"id": "1", "type": 3, "user": user, "authorizing_integration_owners": {}}

    async def game(self, number):
        return (await self.club.games())[number - 1]

    async def results(self, *numbers):
        games = await self.club.games()
        return [(games[n - 1]["ending"], games[n - 1]["ranks"]) for n in numbers]

    async def newest(self):
        game = await self.club.game()
        names = {str(member.id): name for name, member in self.members.items()}
        return game["variant"], [names.get(each, each) for each in game["players"]]


@pytest.fixture
async def server(club, tmp_path, monkeypatch):
    club.env.backend.advance_clock(LEFT["seconds"] + DOWN_SECONDS)
    server, answer_to = Server(club), Dispatcher._answer_to

    def note(dispatcher, error, call):
        server.refusals.append(error)
        return answer_to(dispatcher, error, call)

    monkeypatch.setattr(Dispatcher, "_answer_to", note)
    shutil.copy(FOLDER / "1.0.0-busy.db", tmp_path / "upgraded.db")
    club.config_path.write_text(CONFIG)
    await club.restart()
    return server


async def test_unsent_posts_of_every_topic_arrive_once_and_the_computer_moves(server):
    await server.club.env.advance_time(1)
    expected = {
        "lapsed": ["3T challenge from **carol** has expired"],
        "reminder": ["⏰"],
        "unsent-start": ["**dave** vs O **carol**"],
        "unsent-moves": ["cost you nothing", "played **1b1**", "`1a1 2b2 3c3`"],
        "unsent-result": ["**alice** 1584? (+100)"],
        "unsent-challenge": ["**alice** challenges", "Waiting for **carol**"],
        "unsent-offer": ["**bob** offers a draw"],
        "unsent-daily": ["Daily puzzle"],
        "computer": ["Computer (level 1)** played"],
    }
    for channel in server.channels.keys() - {"threads"}:
        for part, said in zip(expected.get(channel, ()), server.said_in(channel), strict=True):
            assert part in said, channel


async def test_clocks_go_on_from_where_they_stood(server):
    """Some had run for ten seconds. Those of unannounced turns start when the board is posted."""
    passed = 0
    for game, seconds, ending in [
        (11, 20, "last_left"),
        (17, 30, "last_left"),
        (15, 55, "expired"),
        (3, 122, "last_left"),
        (5, 299, "last_left"),
    ]:
        await server.club.env.advance_time(seconds - 2 - passed)
        assert (await server.game(game))["ending"] is None, game
        await server.club.env.advance_time(4)
        assert (await server.game(game))["ending"] == ending, game
        passed = seconds + 2
    assert await server.results(7, 16) == [("score", [1, 1]), ("aborted", None)]


async def test_ratings_preferences_and_settings_read_as_they_did(server):
    profile = await server.type("games", "alice profile")
    assert all(each in profile for each in ("4W 0D 1L", "Qubic: 1584?", "Score Four: 1605?"))
    assert "columns (missed 1 of 1)" in profile
    assert "`2.` **bob** · 1416? · 1W 0D 2L" in await server.type("games", "alice leaderboard")
    preferences = await server.type("games", "bob prefs")
    assert all(f"**{each}**" in preferences for each in ("text", "light", "off"))
    settings = await server.type("games", "dave settings")
    assert "2 days" in settings and server.channels["unsent-daily"].mention in settings


async def test_old_buttons_that_show_something(server):
    """Each action once on a public message and once on a private one, if both had it."""
    offered = {}
    for name, left in LEFT["messages"].items():
        for action in ONLY_SHOWING.intersection(map(action_of, left["buttons"])):
            offered.setdefault((action, left["private"]), name)
    assert {action for action, _ in offered} == ONLY_SHOWING
    hints = {key: offered.pop(key) for key in list(offered) if key[0] == "hint"}
    for (action, _), name in sorted(offered.items()):
        assert await server.tap(name, action), (name, action)
    await server.tap("cells", "put", ":12")  # These end the rated games that the hints would help.
    await server.tap("pegs", "put", ":48")
    for (action, _), name in hints.items():
        assert await server.tap(name, action), (name, action)


async def test_games_go_on_by_old_buttons(server):
    await server.tap("cells", "put", ":12")
    await server.tap("pegs", "put", ":48")
    await server.tap("claim question", "score")
    await server.tap("closing", "done")
    await server.tap("draw", "agree")
    await server.tap("undo", "agree")
    assert await server.results(4, 5) == [("line", [1, 2])] * 2
    assert await server.results(7, 12) == [("score", [1, 1]), ("agreed", [1, 1])]
    assert (await server.game(6))["scores"] == [1, 0]
    assert (await server.game(13))["moves"] == ["1a1", "2a1"]
    await server.tap("casual more", "undo")
    await server.tap("casual more", "draw")
    await server.type("three", "bob accept draw")
    assert await server.results(10) == [("agreed", [1, 1, 3])]


async def test_games_end_by_typing(server):
    await server.type("thread", "alice move 1a3", "bob move 2a3", "alice move 1a4")
    await server.type("three", "alice move 1a4")
    assert await server.results(11, 10) == [("line", [1, 2]), ("line", [1, 2, 3])]
    await server.type("3t-4d", "alice move 2.3b2", "bob move 1.2c2")
    assert (await server.game(8))["scores"] == [35, 31]
    await server.type("closing", "alice claim 2c1 2a3", "alice done")
    await server.type("unsent-offer", "alice accept")
    assert await server.results(7, 19) == [("score", [1, 2]), ("agreed", [1, 1])]
    await server.type("dm", "alice move 4d4", "alice resign")
    await server.type("computer", "alice resign")
    await server.tap("resign", "quit")
    assert await server.results(15, 20, 4) == [("last_left", [2, 1])] * 3
    assert len((await server.game(15))["moves"]) == 4


async def test_challenges_are_accepted_on_their_old_terms(server, monkeypatch):
    # That evening's players have many fast games running, which would keep them from another.
    monkeypatch.setattr("bot.service.play.limits.in_fast_game", lambda store, user_id: False)
    for message, variant, players in [
        ("part", "scorefour", ["alice", "bob", "carol"]),
        ("named", "3t", ["bob", "alice"]),
        ("rematch", "scorefour", ["bob", "alice"]),
        ("open", "qubic", ["alice", "bob"]),
        ("challenge in thread", "qubic", ["carol", "dave"]),
    ]:
        await server.tap(message, "accept")
        assert await server.newest() == (variant, players), message
    assert len(server.channels["named"].threads) == 1
    assert "Series: **bob** 0 · **alice** 1" in server.said_in("rematch")[-1]
    await server.type("unsent-challenge", "carol accept")
    assert await server.newest() == ("qubic", ["alice", "bob", "carol"])


async def test_half_solved_puzzles_are_finished(server):
    await server.tap("puzzle cells", "solve", ":11")
    assert "Solved" in await server.type("puzzles", "alice solve 4d3")
    assert "streak: 1" in await server.type("puzzles", "bob solve 1d3", "bob solve 4d3")


async def test_the_other_old_buttons(server):
    assert "declined" in await server.tap("draw", "refuse")
    assert "declined" in await server.tap("named", "decline")
    await server.tap("last game", "rematch")
    assert await server.newest() == ("scorefour", ["bob", "alice"])
    await server.tap("help", "play")
    assert await server.newest() == ("qubic", ["alice", "computer:1"])
    assert "**tower**" in await server.tap("views", "pref")
    assert "streak" in await server.tap("daily puzzle", "reveal")
    for message, action in [("forfeit", "forfeit"), ("solved", "puzzle"), ("help", "daily")]:
        assert await server.tap(message, action)
    await server.tap("reset", "reset")
    assert "bob" not in await server.type("games", "alice leaderboard")
    await server.tap("forget", "forget")
    assert (await server.game(10))["players"][2] is None


async def test_running_games_are_guarded_from_the_start(server):
    def compare(store):
        stored = store.running.that_count(LEFT["members"].values())
        games = [load(store, game_id) for game_id in store.games.all_ids()]
        assert {game_id: sorted(counters.placed) for game_id, counters in stored} == {
            game.id: sorted(Counters.of(game.state.position).placed)
            for game in games
            if game.rated and not game.state.outcome
        }
        return len(stored)

    assert await server.club.bot.database.read(compare) > 1
