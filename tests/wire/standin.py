"""A small Discord on 127.0.0.1, and what its people can do there."""

import asyncio
import re
from contextlib import suppress

from aiohttp import web
from discord import Permissions

from tests.wire.gateway import Gateway
from tests.wire.rest import Rest
from tests.wire.world import Channel, Guild, Interaction, Message, User, member_payload

PATIENCE_SECONDS = 60
"""No wait is longer. It is generous, because only a failure uses it up."""
STRING_OPTION, USER_OPTION = 3, 6


class StandIn:
    token = "stand-in-token"
    patience = 5
    """Stretches the time allowed for answering an interaction, for a busy test machine."""

    def __init__(self):
        self.me = User("qubic", bot=True)
        self.guilds = []
        self.channels = {}
        self.users = {self.me.id: self.me}
        self.interactions = {}
        self.violations = []
        """What the bot has sent that Discord would refuse."""
        self.on_post = lambda message: None
        self.gateway = Gateway(self)
        self.rest = Rest(self)
        self._change = asyncio.Event()

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway", self.gateway.serve)
        app.add_subapp("/api/v10", self.rest.application())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        host, port = self._runner.addresses[0]
        self.url, self.gateway_url = f"http://{host}:{port}", f"ws://{host}:{port}/gateway"
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    def changed(self):
        self._change.set()

    async def until(self, condition, seconds=PATIENCE_SECONDS):
        """Returns the condition's first true value."""
        async with asyncio.timeout(seconds):
            while not (value := condition()):
                self._change.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(0.05):
                        await self._change.wait()
        return value

    def add_user(self, name):
        user = User(name)
        self.users[user.id] = user
        return user

    def add_guild(self):
        self.guilds.append(guild := Guild())
        self.gateway.dispatch("GUILD_CREATE", guild.payload(self.me))
        return guild

    def add_channel(self, guild, parent=None):
        channel = Channel(guild, parent)
        guild.channels.append(channel)
        self.channels[channel.id] = channel
        event = "THREAD_CREATE" if parent else "CHANNEL_CREATE"
        self.gateway.dispatch(event, channel.payload(self.me))
        return channel

    def delete_channel(self, channel, tell=True):
        for each in [each for each in channel.guild.channels if channel in (each, each.parent)]:
            channel.guild.channels.remove(each)
            del self.channels[each.id]
        if tell:
            event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
            self.gateway.dispatch(event, channel.payload(self.me))

    def delete_message(self, message):
        message.channel.posts.remove(message)
        place = {"channel_id": str(message.channel.id), "guild_id": str(message.channel.guild.id)}
        self.gateway.dispatch("MESSAGE_DELETE", {"id": str(message.id), **place})

    def deny(self, channel, *permissions, tell=True):
        """Takes these permissions from the bot, and gives it back all others."""
        channel.denied = Permissions(**dict.fromkeys(permissions, True))
        if tell:
            self.gateway.dispatch("CHANNEL_UPDATE", channel.payload(self.me))

    def remove_bot(self, guild):
        self.guilds.remove(guild)
        self.gateway.dispatch("GUILD_DELETE", {"id": str(guild.id)})

    def post(self, message):
        message.channel.posts.append(message)
        self.gateway.dispatch("MESSAGE_CREATE", message.payload())
        self.on_post(message)
        return message

    def type(self, channel, user, text):
        mentions = [self.users[int(each)] for each in re.findall(r"<@(\d+)>", text)]
        readable = self.gateway.intents.message_content or self.me in mentions
        if channel.permissions.view_channel:
            message = Message(channel, user, {"content": text if readable else ""})
            self.gateway.dispatch("MESSAGE_CREATE", message.payload(mentions))

    async def ask(self, channel, user, text):
        """Types a message, and returns the bot's next one in that channel."""
        seen = len(channel.posts)
        self.type(channel, user, text)
        return (await self.until(lambda: channel.posts[seen:]))[0]

    async def slash(self, channel, user, name, **values):
        """Returns the first answer."""
        (command,) = [each for each in self.rest.commands if each["name"] == name]
        people = [value for value in values.values() if isinstance(value, User)]
        options = [
            {"name": key, "type": USER_OPTION, "value": str(value.id)}
            if value in people
            else {"name": key, "type": STRING_OPTION, "value": value}
            for key, value in values.items()
        ]
        resolved = {
            "users": {str(each.id): each.payload() for each in people},
            "members": {str(each.id): member_payload() for each in people},
        }
        data = {"id": command["id"], "name": name, "type": 1, "options": options}
        return await self._interact(Interaction(channel, user, {**data, "resolved": resolved}))

    async def tap(self, user, message, label):
        """Returns the first answer, which may be the tapped message changed, or None if removed."""
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return await self._interact(Interaction(message.channel, user, data, message))

    async def _interact(self, interaction):
        self.interactions[str(interaction.id)] = interaction
        self.gateway.dispatch("INTERACTION_CREATE", interaction.payload(self.me))
        return (await self.until(lambda: interaction.answers))[0]
