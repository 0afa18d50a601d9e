"""A small Discord on 127.0.0.1, and how a test arranges it."""

import asyncio
from contextlib import suppress

from aiohttp import web

from tests.wire.clock import clock
from tests.wire.gateway import Gateway
from tests.wire.messages import LOADING
from tests.wire.people import People
from tests.wire.rest import Rest
from tests.wire.world import (
    BOT_ROLE_POSITION,
    DM,
    GROUP_DM,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    Channel,
    Guild,
    Role,
    User,
    new_id,
    permissions_named,
)

PATIENCE_SECONDS = 40
"""No wait is longer. It is generous, because only a failure uses it up."""


class StandIn(People):
    token = "stand-in-token"
    patience = 5
    """Stretches the time allowed for answering an interaction, for a busy test machine."""

    def __init__(self, speed=1):
        clock.reset(speed)
        self.me = User("qubic", bot=True)
        self.guilds = []
        """Those that the bot is in."""
        self.channels = {}
        self.users = {self.me.id: self.me}
        self.interactions = {}
        self.last_interaction = None
        self.violations = []
        """What the bot has sent that Discord would refuse."""
        self.on_post = self.on_edit = lambda message: None
        """Told of public messages."""
        self.gateway = Gateway(self)
        self.rest = Rest(self)
        self._dms = {}
        self._change = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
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

    def age(self, thing, seconds):
        """Makes a message or an interaction older. The bot's own clock does not move."""
        thing.at -= seconds

    # People and servers

    def add_user(self, name, **traits):
        user = User(name, **traits)
        self.users[user.id] = user
        return user

    def add_guild(self, has_bot=True, has_commands=False, **traits):
        guild = Guild(self.me, has_bot, has_bot or has_commands, **traits)
        if has_bot:
            self.guilds.append(guild)
        joined = guild.payload()
        del joined["unavailable"]  # By this alone a join differs from the end of an outage.
        self._tell(guild, "GUILD_CREATE", joined)
        return guild

    def shares_a_server(self, user):
        return user is self.me or any(user not in guild.outsiders for guild in self.guilds)

    def remove_bot(self, guild):
        self._tell(guild, "GUILD_DELETE", {"id": str(guild.id)})
        self.guilds.remove(guild)
        guild.has_bot = guild.has_commands = False

    def make_unavailable(self, guild):
        self._tell(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
        guild.available = False

    def make_available(self, guild):
        guild.available = True
        self._tell(guild, "GUILD_CREATE", guild.payload())

    def add_role(self, guild, name, *permissions, above_bot=False, holders=()):
        role = Role(name, BOT_ROLE_POSITION + 1 if above_bot else 1, permissions_named(permissions))
        guild.roles.append(role)
        for user in holders:
            guild.roles_of[user].add(role)
        self._tell(guild, "GUILD_ROLE_CREATE", {"guild_id": str(guild.id), "role": role.payload()})
        return role

    def grant(self, guild, *permissions):
        """The bot has these, and no others, beyond those that it was invited with."""
        guild.bot_role.permissions = permissions_named(permissions)
        event = {"guild_id": str(guild.id), "role": guild.bot_role.payload()}
        self._tell(guild, "GUILD_ROLE_UPDATE", event)

    # Channels

    def add_channel(self, guild, parent=None):
        return self.add_thread(parent) if parent else self._add(Channel(guild))

    def add_thread(self, parent, private=False, joined=False, name="games"):
        kind = PRIVATE_THREAD if private else PUBLIC_THREAD
        return self._add(Channel(parent.guild, parent, kind, name, [self.me] if joined else []))

    def dm(self, user):
        """The user's one with the bot."""
        if user not in self._dms:
            self._dms[user] = self.add_chat(user, self.me)
        return self._dms[user]

    def add_chat(self, *users):
        """A DM between two, or a group DM."""
        channel = Channel(None, kind=DM if len(users) == 2 else GROUP_DM, members=list(users))
        self.channels[channel.id] = channel
        return channel

    def change_thread(self, thread, tell=True, **changes):
        """Sets `archived`, `locked` or `name`."""
        for key, value in changes.items():
            setattr(thread, key, value)
        if tell:
            self._tell_of(thread, "UPDATE")

    def delete_channel(self, channel, tell=True):
        for each in [each for each in channel.guild.channels if channel in (each, each.parent)]:
            channel.guild.channels.remove(each)
            del self.channels[each.id]
        if tell:
            self._tell_of(channel, "DELETE")

    def deny(self, channel, *permissions, tell=True):
        """Takes these permissions from the bot, and gives it back all others."""
        channel.denied = permissions_named(permissions)
        if tell:
            self._tell_of(channel, "UPDATE")

    def _add(self, channel):
        channel.guild.channels.append(channel)
        self.channels[channel.id] = channel
        self._tell_of(channel, "CREATE")
        return channel

    def _tell_of(self, channel, what):
        if channel.bot_sees or not channel.parent:
            kind = "THREAD" if channel.parent else "CHANNEL"
            self._tell(channel.guild, f"{kind}_{what}", channel.event_payload())

    def _tell(self, guild, event, data):
        if guild is None or (guild.has_bot and guild.available):
            self.gateway.dispatch(event, data)

    # The bot's messages

    def post(self, message):
        channel = message.channel
        message.body = _with_uploads(message.body, [])
        if message.private:
            channel.whispers.append(message)
            return message
        if channel.archived:
            self.change_thread(channel, archived=False)
        channel.posts.append(message)
        if channel.parent:  # A mention puts the thread in that person's sidebar.
            channel.members += (self.users[id_] for id_ in message.pinged & self.users.keys())
        self._tell_of_message(message, "MESSAGE_CREATE", message.payload())
        self.on_post(message)
        return message

    def edit(self, message, changes):
        """What `changes` leaves out stays. No edit makes a message public or private."""
        before = message.body
        changes = {**changes, "flags": before.get("flags", 0) & ~LOADING}
        message.earlier.append(before)
        message.edited_at = clock.now()
        if message.loading:
            message.body = changes
            return self.post(message)
        message.body = before | _with_uploads(changes, before["attachments"])
        if not message.private:
            self._tell_of_message(message, "MESSAGE_UPDATE", message.payload())
            self.on_edit(message)
        return message

    def delete_message(self, message, tell=True):
        channel, message.deleted = message.channel, True
        if not message.loading:
            (channel.whispers if message.private else channel.posts).remove(message)
        if tell and not message.private:
            event = {"id": str(message.id), **channel.place}
            self._tell_of_message(message, "MESSAGE_DELETE", event)

    def _tell_of_message(self, message, event, data):
        if message.channel.bot_sees:
            self._tell(message.channel.guild, event, data)


def _with_uploads(body, present):
    """Uploads are appended. If `attachments` is given, only those listed there are kept."""
    body = dict(body)
    listed = {str(each["id"]): each for each in body.get("attachments") or ()}
    kept = [each for each in present if "attachments" not in body or each["id"] in listed]
    new = [
        {"filename": name, **listed.get(str(number), {}), "id": str(new_id()), "data": data}
        for number, (name, data) in enumerate(body.pop("uploads", ()))
    ]
    return {**body, "attachments": kept + new}
