"""The home card, the welcome, and the ways out of a dead end."""

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from tests.club import answer_of, labels_of, text_of

CARD = {"Play", "Challenge", "Daily", "Learn", "More"}
HOUR = 3600


def is_card(message):
    return set(labels_of(message)) >= CARD and len(message.attachments) == 1


async def test_a_mention_help_a_direct_message_and_an_old_button_bring_one_card(club):
    (mentioned,) = await club.send(club.alice, club.bot.user.mention)
    (asked,) = await club.send(club.alice, "!help")
    await club.alice.send_dm("hello")
    direct = club.posts(club.alice.user.dm_channel)[-1]
    old = answer_of(await club.tap_id(club.alice, "qb:gone:1")).message
    cards = mentioned, asked, direct, old
    assert all(map(is_card, cards)) and len(set(map(text_of, cards))) == 1
    assert "Set up" not in labels_of(asked) and "`" not in text_of(asked)


async def test_the_commands_are_behind_more(club):
    (card,) = await club.send(club.alice, "!help")
    listed = await club.tap(club.bob, card, "More")
    assert listed.ephemeral and "`!resign`" in text_of(listed)
    assert await club.say(club.bob, "!help commands") == text_of(listed)


async def test_a_managers_card_has_set_up(club):
    (card,) = await club.send(club.join("dave", manage_guild=True), "!help")
    assert "Set up" in labels_of(card)


async def test_the_status_line_says_where_to_begin(club):
    status = club.bot.activity
    assert isinstance(status, discord.CustomActivity) and "/help" in status.name


class Newcomer:
    """A server that adds the bot while it is down."""

    def __init__(self, club, notices=True):
        self.club, self.guild = club, club.env.create_guild("New")
        read_only = {self.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
        self.channels = [
            self.guild.create_text_channel("rules", overwrites=read_only),
            self.guild.create_text_channel("general"),
            self.guild.create_text_channel("notices"),
        ]
        if notices:
            club.env.backend.guilds[self.guild.id].system_channel_id = self.channels[-1].id

    async def unknown_at_a_start(self, after=0):
        await self.club.env.settle()
        await self.club.bot.database.write(
            lambda store: store.guilds._run("DELETE FROM guilds WHERE guild_id = ?", self.guild.id)
        )
        await self.club.restart(down_for=after)

    async def goes(self):
        self.club.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id)})
        await self.club.env.advance_time(60)

    async def comes(self):
        backend = self.club.env.backend
        payload = dict(guild_create_payload(backend, backend.guilds[self.guild.id]))
        del payload["unavailable"]  # Without it, discord.py takes it for a joining.
        backend.emit("GUILD_CREATE", payload)
        await self.club.env.settle()

    @property
    def posts(self):
        return [post for channel in self.channels for post in self.club.posts(channel)]

    @property
    def welcomed(self):
        return [channel.name for channel in self.channels for _ in self.club.posts(channel)]


@pytest.mark.parametrize(("notices", "channel"), [(True, "notices"), (False, "general")])
async def test_a_new_server_is_welcomed_once(club, notices, channel):
    server = Newcomer(club, notices)
    await server.unknown_at_a_start(after=HOUR)
    assert server.welcomed == [channel]
    (card,) = server.posts
    assert is_card(card) and "Set up" in labels_of(card)
    await club.restart()
    await server.comes()  # As after an outage.
    await club.env.advance_time(HOUR)
    assert [post.id for post in server.posts] == [card.id]


async def test_an_old_server_that_the_database_does_not_know_is_not_welcomed(club):
    server = Newcomer(club)
    await server.unknown_at_a_start(after=25 * HOUR)
    assert server.welcomed == []


async def test_only_a_new_invitation_welcomes_a_server_that_seemed_to_have_gone(club):
    server = Newcomer(club)
    await club.env.advance_time(HOUR)
    await server.goes()
    await server.comes()
    assert server.welcomed == []
    await server.goes()
    bot_id, backend = club.bot.user.id, club.env.backend
    backend.guilds[server.guild.id].members[bot_id].joined_at = backend.now_iso()
    await server.comes()
    assert server.welcomed == ["notices"]


async def test_a_tap_on_somebody_elses_board_offers_a_game(club):
    board = await club.start("scorefour")
    refusal = await club.tap(club.carol, board, "a1")
    assert labels_of(refusal) == ["Play the computer", "Challenge"]
    await club.carol.click(refusal, label="Play the computer")
    assert len(await club.games()) == 2
    await club.send(club.carol, "!play nothread")
    own = await club.tap(club.carol, board, "a1")
    assert labels_of(own) == ["Show the board"]


async def test_an_expired_challenge_offers_a_game(club):
    await club.send(club.alice, "!challenge 3t 5+3")
    await club.env.advance_time(24 * HOUR)
    assert "expired" in text_of(club.last)
    await club.tap(club.alice, club.last, "Play the computer")
    assert (await club.game())["variant"] == "3t"


@pytest.mark.parametrize("typed", ["!top", "!top month", "!history", "!games", "!resign"])
async def test_where_there_is_nothing_a_button_makes_a_challenge(club, typed):
    (answer,) = await club.send(club.alice, typed)
    assert (await club.alice.click(answer, label="Challenge")).modal["title"] == "Challenge"


@pytest.mark.parametrize("typed", ["!history", "!games", "!resign"])
async def test_the_next_step_is_the_servers_own_game(club, typed):
    await club.send(club.join("dave", manage_guild=True), "!settings game scorefour")
    (answer,) = await club.send(club.alice, typed)
    await club.tap(club.alice, answer, "Play the computer")
    assert (await club.game())["variant"] == "scorefour"
