"""Every refusal's advice is followed, by that person in that place, and must not be refused."""

import re

import pytest

from bot.game.errors import Refusal
from bot.ui import refusals
from bot.ui.refusals import explain
from tests.club import ALICE_WINS, text_of
from tests.registered import REFUSALS

pytestmark = pytest.mark.config("[limits]\ncommands_per_minute = 600")

MISTAKES = (
    "move 9z9, claim, done, abort, undo, draw, hint, solve 1a1, accept, decline, cancel, rematch, "
    "board 999, board xyz, replay, review, replay 999, history 9, top 9, top chess, rules chess, "
    "profile @a, challenge 4d, challenge 5s, challenge auto, challenge 3, challenge third, "
    "play 9, play rated, play casaul, play first second, puzzle 99, puzzle drill, prefs xyz, "
    "help xyz, end 999, settings xyz, settings daily #nowhere, accept xyz, decline xyz, "
    "replay xyz, review xyz, end, tournament xyz, challenge bo9, analyse 999, analyse 9z9"
)
# These work only after what was refused, so each has a scene of its own.
NEEDS_ITS_SCENE = (
    r"!(move|claim|solve|done|draw|hint|end|(board|accept|decline) @"
    r"|tournament (join|edit|remove|finish|cancel))"
)


class Follower:
    def __init__(self, club, monkeypatch):
        self.club, self.refused, self.followed = club, [], set()

        def recording(refusal, *arguments):
            self.situation = arguments[-1] if arguments else None
            self.refused.append(explain(refusal, *arguments))
            return self.refused[-1]

        monkeypatch.setattr(refusals, "explain", recording)

    async def refusal(self, member, text, direct=False):
        self.refused.clear()
        await (member.send_dm(text) if direct else member.send(self.club.channel, text))
        return "".join(self.refused)

    async def follow(self, member, text, direct=False):
        """Returns the advice, unless there was none or it has been followed before."""
        return await self.take(member, await self.refusal(member, text, direct), direct)

    async def take(self, member, told, direct=False):
        found = re.search(r"Try `(.+)`", told)
        if found is None or found[1] in self.followed:
            return None
        self.followed.add(found[1])
        advice = found[1].replace("@player", self.club.carol.mention)
        # Always new ones, who have not been asked too often.
        advice = re.sub("@friend|@other", lambda _: self.club.join("friend").mention, advice)
        assert await self.refusal(member, advice, direct) == "", told
        return found[1]

    async def try_all(self, member, direct=False):
        for mistake in MISTAKES.split(", "):
            await self.take_back(member, await self.follow(member, f"!{mistake}", direct), direct)
        return len(self.followed)

    async def take_back(self, member, advice, direct=False):
        for start, undo in (
            ("!play", "!resign"),
            ("!challenge", "!cancel"),
            ("!rematch", "!resign"),
            ("!tournament new", "!tournament cancel"),
            ("!settings prefix", "?settings prefix default"),
        ):
            if (advice or "").startswith(start):
                await self.refusal(member, undo, direct)
        if (advice or "").startswith("!tournament new"):
            await self.club.tap(member, self.club.last, "Yes, cancel it")


@pytest.fixture
def follower(club, monkeypatch):
    club.bot.computer.stop()  # Its moves would only cost time.
    monkeypatch.setattr("bot.engine.coach.values.ANSWER_SECONDS", 0.1)
    return Follower(club, monkeypatch)


async def test_for_a_newcomer(club, follower):
    assert await follower.try_all(club.alice) > 12


async def test_in_a_direct_message(club, follower):
    await club.alice.send_dm("!games")
    assert "Try `!play`" in text_of(club.posts(club.alice.user.dm_channel)[-1])
    assert await follower.try_all(club.alice, direct=True) > 10


async def test_during_a_game(club, follower):
    await club.start()
    await club.play("1a1 1a2")
    follower.followed.add("!resign")
    assert await follower.try_all(club.alice) > 8
    assert (await club.game())["status"] == "playing"


async def test_where_the_bot_may_not_play(club, follower):
    admin = club.join("admin", administrator=True)
    await club.send(admin, f"!settings channels {club.guild.create_text_channel('other').mention}")
    assert await follower.try_all(admin) > 1


async def test_a_move_before_the_game_and_after_it(club, follower):
    await club.send(club.alice, f"!challenge {club.bob.mention} first 30s")
    assert "everyone has accepted" in await follower.refusal(club.alice, "!move 1a1")
    assert await follower.follow(club.bob, "!move 1a1") == "!accept"
    await club.play("1a1 1a2")
    await club.env.advance_time(31)
    assert "Your time ran out" in await follower.refusal(club.alice, "!move 1a3")
    assert "last one is over" in await follower.refusal(club.bob, "!move 1a3")
    assert await follower.follow(club.alice, "!move 1a3") == "!rematch"


async def test_a_spectator_is_offered_no_rematch(club, follower):
    await club.start()
    told = await club.tap(club.carol, await club.play(ALICE_WINS), "Rematch")
    assert "Try `!play`" in told.content


async def test_the_advice_of_every_refusal(club, follower):
    """As if a manager who has played once had met each of them."""
    admin = club.join("admin", administrator=True)
    for typed in ("!settings world on", "!play 1 first", "!resign", "!help xyz"):
        await club.send(admin, typed)
    situation = follower.situation
    details = {"peg": "b3", "guess": "casual", "ids": "1", "number": 1}
    texts = []
    for code, wording in REFUSALS.items():
        plain = {code: wording._replace(cause="{peg}")}
        for tried in ("challenge", "settings", "leaderboard"):
            texts.append(explain(Refusal(code, **details), None, tried, plain, situation))
    # Another game would change the rematch, and a block would bar the challenges.
    for told in sorted(texts, key=lambda text: ("`!play" in text) + 2 * ("`!block" in text)):
        if not re.search(NEEDS_ITS_SCENE, told):
            await follower.take_back(admin, await follower.take(admin, told))
    assert len(follower.followed) > 40


@pytest.mark.parametrize("game", ["qubic", "scorefour", "3t", "3t-4d"])
async def test_the_cell_that_is_advised_is_free(club, follower, game):
    await club.start(game)
    for member in (club.alice, club.bob) * 3:
        follower.followed.clear()
        assert await follower.follow(member, "!move 9z9")


async def test_advice_among_several_games_and_offers(club, follower):
    alice, bob, carol = club.players
    admin = club.join("admin", administrator=True)
    for member in (alice, carol):
        await club.send(member, f"!challenge {bob.mention}")
    assert await follower.follow(bob, "!decline") == "!decline @player"
    assert await follower.follow(alice, "!accept") == "!cancel"
    await club.env.advance_time(61)
    await club.start("casual")
    await club.play("1a1 1a2 1a3")
    await club.send(carol, "!play 1 first")
    assert await follower.follow(admin, "!board") == "!board @player"
    for typed in ("!draw", "!undo"):
        await club.send(alice, typed)
    await club.env.advance_time(10)
    assert await follower.follow(bob, "!accept") == "!draw"


async def test_the_cell_that_is_advised_in_a_puzzle_is_free(club, follower):
    advised = set()
    for _ in range(10):
        follower.followed.clear()
        await club.send(club.alice, "!puzzle 1")
        advised.add(await follower.follow(club.alice, "!solve 9z9"))
        await club.send(club.alice, "!puzzle solution")
    assert len(advised) > 1


async def test_advice_where_the_world_is_off(club, follower):
    admin = club.join("admin", administrator=True)
    typed = f"!challenge {club.bob.mention} world"
    assert await follower.follow(club.alice, typed) is None
    assert await follower.follow(admin, typed) == "!settings world on"
    assert await follower.follow(club.alice, typed) == "!challenge world"


async def test_advice_in_a_tournament(club, follower):
    await club.send(club.join("admin", administrator=True), "!tournament new swiss in 30m")
    assert await follower.follow(club.bob, "!tournament leave") == "!tournament join"
