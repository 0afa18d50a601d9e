"""The real bot in a simulated server, with three members."""

import discord
from simcord.results import to_discord_message

from bot.app import create_bot
from bot.service.people.export import all_games

ALICE_WINS = "1a1 2a1 1a2 2a2 1a3 2a3 1a4"


def text_of(message):
    embeds = (f"{embed.title}\n{embed.description}" for embed in message.embeds)
    return "\n".join([message.content, *embeds]).strip()


def buttons_of(message):
    message = getattr(message, "message", message)
    return [button for row in message.components for button in row.children]


def labels_of(message):
    return [button.label for button in buttons_of(message)]


def answer_of(result):
    """The message with which the bot answered an interaction."""
    return result.followups[-1] if result.followups else result.response


class Club:
    def __init__(self, env, config_path):
        self.env = env
        self.config_path = config_path
        self.bots = [env.bot]
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.alice, self.bob, self.carol = self.players = [
            self.join(name) for name in ("alice", "bob", "carol")
        ]

    @property
    def bot(self):
        return self.env.bot

    @property
    def last(self):
        stored = reversed(self._stored(self.channel).values())
        return next(filter(self._is_public_post, map(self._as_seen, stored)))

    @property
    def board(self):
        """The latest message with a picture."""
        return [each for each in self.posts() if each.attachments][-1]

    def join(self, name, guild=None, nick=None, **permissions):
        guild = guild or self.guild
        granted = discord.Permissions(**permissions)
        roles = [guild.create_role(name, permissions=granted)] if permissions else []
        return guild.add_member(self.env.create_user(name), roles=roles, nick=nick)

    def posts(self, channel=None):
        """The bot's public messages."""
        history = (channel or self.channel).history()
        return [each for each in history if self._is_public_post(each)]

    async def send(self, member, text, channel=None):
        """Types a message; returns all that the bot posts in answer."""
        channel = channel or self.channel
        before = set(self._stored(channel))
        await member.send(channel, text)
        return self._posts_since(before, channel)

    async def say(self, member, text, channel=None):
        """Types a message that gets exactly one answer; returns that answer's text."""
        (answer,) = await self.send(member, text, channel)
        return text_of(answer)

    async def together(self, *typed):
        """Members type at the same instant; returns the bot's answers."""
        before = set(self._stored(self.channel))
        for member, text in typed:
            self.env.backend.create_message(self.channel.id, member.id, text)
        await self.env.settle()
        return self._posts_since(before, self.channel)

    async def tap(self, member, message, label):
        """Returns the answer to the tap, which may be the tapped message, changed."""
        return answer_of(await member.click(message, label=label))

    async def tap_too_late(self, member, message, label):
        """Taps a button that `message` had, as somebody does whose screen is out of date."""
        (custom_id,) = [each.custom_id for each in buttons_of(message) if each.label == label]
        return answer_of(await self.tap_id(member, custom_id, message.channel))

    async def tap_id(self, member, custom_id, channel=None):
        """Taps a button on a public message made for it; returns the interaction's result."""
        view = discord.ui.View().add_item(discord.ui.Button(label="…", custom_id=custom_id))
        view.stop()
        message = await self.bot.get_channel((channel or self.channel).id).send(view=view)
        return await member.click(message, custom_id=custom_id)

    async def start(self, options="", players=2, channel=None):
        """Seats alice, bob and, for three, carol in that order; returns the first board."""
        invited = self.players[1:players]
        names = " ".join(member.mention for member in invited)
        await self.send(self.alice, f"!challenge {names} first {options}", channel)
        for member in invited:
            answers = await self.send(member, "!accept", channel)
        return answers[-1]

    async def play(self, moves, players=2, first=0, channel=None):
        """Makes the moves in turn; returns the answer to the last."""
        for number, cell in enumerate(moves.split(), first):
            (answer,) = await self.send(self.players[number % players], f"!move {cell}", channel)
            assert f"played **{cell}**" in answer.content, answer.content
        return answer

    async def games(self):
        """As `qubic-bot export` prints them."""
        return await self.bot.database.read(lambda store: list(all_games(store)))

    async def game(self):
        return (await self.games())[-1]

    async def restart(self, down_for=0):
        """Ends the bot with no chance to tidy up, and starts another on the same database."""
        self.bots.append(create_bot(self.config_path))
        await self.env.settle()
        self.env.backend.advance_clock(down_for)
        await self.env.restart_bot(self.bots[-1])

    def _posts_since(self, before, channel):
        stored = self._stored(channel)
        new = [self._as_seen(stored[key]) for key in stored if key not in before]
        return [each for each in new if self._is_public_post(each)]

    def _is_public_post(self, message):
        return message.author.id == self.env.backend.bot_user.id and not message.flags.ephemeral

    def _as_seen(self, stored):
        return to_discord_message(self.env, stored)

    def _stored(self, channel):
        return self.env.backend.messages.get(channel.id, {})
