import asyncio
import re
import signal
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path
from subprocess import PIPE

import aiohttp
import pytest
from PIL import Image

from bot.cli.demo import browser, server
from bot.config import load_config
from tests.cli.commands import COMMAND, WON_GAME, demo, environment, sql


def test_a_win_shows_on_the_leaderboard(played):
    _, said = played
    assert re.search(r"\b1\b.*player1", said.split("!leaderboard\n")[1])
    assert "player2 to move" in said and "in 24 hours" in said and "[More]" in said
    assert not re.search(r"<[@#t]|\*\*", said)
    pictures = re.findall(r"^ *(.*\.png)$", said, re.MULTILINE)
    assert len(set(pictures)) >= 10
    assert all(Path(path).read_bytes().startswith(b"\x89PNG") for path in pictures)


def test_bad_lines_get_a_message_and_it_goes_on(folder):
    bad = ["hello", "player4: !help", "player1:", "player1: [Nothing]", "player1: " + "x" * 2001]
    bad.append("player1: !help" + " " * 3_000_000)
    good = ["", "# A comment", " Player 1 : /challenge @PLAYER2 first", "player2: [accept]"]
    taps = ["player1: [More]", "player2: [Resign]", "player1: [2]", "player1: [2b3]"]
    said = demo(folder, "\r\n".join(bad + good + taps).encode("utf-16"))
    assert said.count("\ndemo: ") == len(bad) + 1  # player2 does not see player1's menu.
    assert said.count("the limit is 4,000 characters") == 1
    assert "only for player1" in said and "played 2b3" in said
    assert not list(folder.rglob("*.db"))


def test_the_computer_moves_before_the_next_line_and_before_the_end(folder):
    said = demo(folder, "player1: !play scorefour 1 second\nplayer1: @bot move a1")
    assert re.findall(r"(player1|Computer).* played", said) == ["Computer", "player1", "Computer"]


def test_edited_boards_are_shown_again_and_a_tap_finds_its_players_board(folder):
    starts = ["player1: !play 1 first", "player2: !play 1 first"]
    said = demo(folder, "\n".join([*starts, "player1: [3]", "player1: [3b2]", "player2: [1d4]"]))
    _, turned, first, second = re.split(r"player\d: \[\w+\]\n", said)
    assert all(each.startswith("qubic (edited): ") for each in (turned, first, second))
    assert "[1] [2] [3]* [4]" in turned
    assert "player1 played 3b2" in first and "player2 played 1d4" in second


def test_only_player1_manages_and_a_script_is_no_flood(folder):
    script = [
        "player2: !settings prefix $",
        "player1: !settings prefix ?",
        *["player1: ?games"] * 90,
    ]
    said = demo(folder, "\n".join(script))
    assert "Manage Server" in said.split("player1:")[0]
    assert len(set(map(str.strip, said.split("player1: ?games")[1:]))) == 1


def test_one_setting_changes_public_and_private_messages(folder):
    script = ["player1: !settings language es", "player2: !play 1 first", "player2: [Más]"]
    said = demo(folder, "\n".join(script))
    assert "[Rendirse]" in said.split("[Más]")[-1]


def test_a_world_game_with_the_stranger_in_the_second_server(folder):
    script = [f"{name}: !settings world on" for name in ("player1", "stranger")]
    script += ["player2: !challenge world first", "stranger: !challenge world"]
    said = demo(folder, "\n".join([*script, "player2: 1a1", "stranger: [1b2]"]))
    here, there = said.split("stranger: [1b2]\n")[1].strip().split("\n\n")
    assert here.startswith("qubic (edited)") and there.startswith("qubic (in stranger's server")
    assert "stranger played 1b2" in here and "stranger played 1b2" in there


def test_a_real_servers_database_is_left_alone(cli, database):
    sql(database, "INSERT INTO guilds (guild_id) VALUES (1234)")
    before = database.read_bytes()
    status, said = cli("demo", "--config", "config.toml")
    assert status == 78 and "other servers" in said
    assert database.read_bytes() == before


@pytest.mark.parametrize("options", [(), ("--terminal",)])
async def test_ctrl_c_ends_it_quietly(folder, options):
    process = await asyncio.create_subprocess_exec(
        *(*COMMAND, "demo", *options), stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment(folder)
    )
    process.stdin.write(f"{WON_GAME[0]}\n".encode())
    await process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert await process.wait() == 0
    assert await process.stderr.read() == b""
    process.stdin.close()
    assert not list(folder.rglob("*.db"))


class Page:
    """Speaks to the demo as its page does."""

    def __init__(self, session):
        self.session, self.sequence = session, 0

    async def call(self, method, path, body=None):
        async with self.session.request(method, path, json=body) as response:
            assert response.status == 200
            return await response.json()

    async def state(self):
        return await self.call("GET", "/api/state")

    async def send(self, text):
        await self.act(kind="send_message", content=text)

    async def view_as(self, name):
        (viewer,) = [each for each in (await self.state())["viewers"] if name in each.values()]
        await self.act(kind="viewer", viewer_id=viewer["id"])

    async def act(self, **action):
        state, self.sequence = await self.state(), self.sequence + 1
        envelope = {
            "protocol_version": 3,
            "sequence": self.sequence,
            "request_id": str(self.sequence),
            "generation": state["context"]["generation"],
            "bot_generation": state["botGeneration"],
            "published_revision": state["publishedRevision"] - 1,  # A refresh has just come.
        }
        await self.call("POST", "/api/action", envelope | action)

    async def until_it_shows(self, text):
        async with asyncio.timeout(60):
            while text not in str((await self.state())["messages"]):
                await asyncio.sleep(0.05)


@asynccontextmanager
async def demo_page(capsys):
    running = asyncio.create_task(browser.play_in_browser(load_config(None)))
    try:
        while not (
            found := re.search(r"(http://127\.0\.0\.1:\d+)/#(\S+)", capsys.readouterr().out)
        ):
            assert not running.done(), running.result()
            await asyncio.sleep(0.05)
        headers = {"X-Simcord-Capability": found[2], "Origin": found[1]}
        async with aiohttp.ClientSession(found[1], headers=headers) as session:
            page = Page(session)
            opened = await page.call("POST", "/api/pages", {})
            session.headers["X-Simcord-Context"] = opened["context"]["id"]
            yield page
    finally:
        running.cancel()
        await asyncio.wait([running])


async def test_the_page_takes_input_while_the_clock_runs_and_shows_a_time_out(
    folder, capsys, monkeypatch
):
    ahead = [timedelta()]

    class Later(datetime):
        @classmethod
        def now(cls, zone=UTC):
            return datetime.now(zone) + ahead[0]

    monkeypatch.setattr(server, "datetime", Later)
    monkeypatch.setattr(browser, "TICK_SECONDS", 0)  # So that every action meets a tick.
    async with demo_page(capsys) as page:
        await page.send("!challenge @player2 30s")
        await page.until_it_shows("challenges")
        ahead[0] = timedelta(days=2)
        await page.until_it_shows("expired")


async def test_the_page_shows_each_viewer_their_own_server(folder, capsys):
    async with demo_page(capsys) as page:
        for name, channel in (("stranger", "elsewhere"), ("player1", "games")):
            await page.view_as(name)
            assert (await page.state())["channel"]["name"] == channel
            await page.send("!settings world on")
            await page.send("!challenge world")
        await page.until_it_shows("game 1")


async def test_the_page_gets_pictures_as_the_bot_drew_them(folder, capsys):
    async with demo_page(capsys) as page:
        await page.send("!play 1 first")
        assets = (await page.state())["assets"]
        (board,) = [key for key, asset in assets.items() if asset["filename"] == "board.png"]
        async with page.session.get(f"/api/assets/{board}") as response:
            assert Image.open(BytesIO(await response.read())).mode == "P"


async def test_the_page_answers_a_slash_command_sent_as_text(folder, capsys):
    async with demo_page(capsys) as page:
        await page.send("/challenge @player2 first")
        await page.until_it_shows("challenges")


async def test_the_additions_are_served_and_simcord_has_the_names_they_use(folder, capsys):
    added = {
        path: Path(browser.__file__).with_name(name).read_text(encoding="utf-8")
        for path, name in browser.ADDITIONS.items()
    }
    original = {}
    async with demo_page(capsys) as page:
        for path in ("/", *added):
            async with page.session.get(path) as response:
                text = await response.text()
            assert text.endswith(added.get(path, ""))
            original[path] = text.removesuffix(added.get(path, ""))
    assert "function renderTimestamp(parent, token, options)" in original["/text.js"]
    assert "export function createPresentation(" in original["/presentation.js"]
    assert "update: (snapshot, generation)" in original["/presentation.js"]
    assert "options.presentationTime" in original["/text.js"]
    for name in re.findall(r'getElementById\("(.+)"\)', added["/app.js"]):
        assert f'id="{name}"' in original["/"]
    for name in re.findall(r"(?:\.|--)[a-z][a-z-]+", added["/preview.css"]):
        assert name in original["/preview.css"]
