"""What people can do on the stand-in: type, use slash commands, and tap."""

import re

from discord import Permissions

from tests.wire.messages import (
    AUTOCOMPLETE,
    COMPONENT,
    IN_BOT_DM,
    IN_SERVER,
    SERVER_INSTALL,
    USER_INSTALL,
    Interaction,
    Message,
)
from tests.wire.world import Channel, Role, User

BUTTON = 2


class NotOffered(Exception):
    """Discord's client would not let the user do that."""


class People:
    """A part of `StandIn`."""

    def type(self, channel, user, text):
        _require_open(channel)
        mentions = [self.users[int(each)] for each in re.findall(r"<@(\d+)>", text)]
        if channel.parent and channel.permissions.view_channel:
            self._stir_thread(channel, joins=self.me in mentions)
        readable = self.gateway.intents.message_content or self.me in mentions or not channel.guild
        if channel.bot_sees:
            message = Message(channel, user, {"content": text if readable else ""})
            channel.chatter.append(message)
            self.gateway.dispatch("MESSAGE_CREATE", message.payload(mentions))

    def _stir_thread(self, thread, joins):
        if joins and self.me not in thread.members:
            thread.members.append(self.me)
            self.gateway.dispatch("THREAD_CREATE", thread.payload())
        if thread.archived:
            self.change_thread(thread, archived=False)

    async def ask(self, channel, user, text):
        """Types a message, and returns the bot's next new one in that channel."""
        seen = set(channel.posts)
        self.type(channel, user, text)
        return (await self.until(lambda: [each for each in channel.posts if each not in seen]))[0]

    async def slash(self, channel, user, name, /, **values):
        """Returns the first answer."""
        return await self.answer_to(self.begin_slash(channel, user, name, **values))

    async def tap(self, user, message, label):
        """Returns the first answer, which may be the tapped message changed, or None if removed."""
        return await self.answer_to(self.begin_tap(user, message, label))

    async def choose(self, user, message, *values):
        """Like `tap`, in the message's one select menu."""
        (menu,) = [each for each in message.components if each["type"] != BUTTON]
        data = {"component_type": menu["type"], "custom_id": menu["custom_id"], "values": values}
        interaction = Interaction(message.channel, user, data, message, COMPONENT)
        return await self.answer_to(self._begin(interaction))

    async def suggestions(self, channel, user, name, /, **values):
        """For the last option given: each name with its value."""
        interaction = self._command(channel, user, name, values)
        interaction.kind, interaction.data["options"][-1]["focused"] = AUTOCOMPLETE, True
        return await self.answer_to(self._begin(interaction))

    def begin_slash(self, channel, user, name, /, **values):
        """Returns the interaction, without waiting."""
        return self._begin(self._command(channel, user, name, values))

    def begin_tap(self, user, message, label):
        return self.begin_tap_by_id(user, message, message.buttons[label])

    def begin_tap_by_id(self, user, message, custom_id):
        data = {"component_type": BUTTON, "custom_id": custom_id}
        return self._begin(Interaction(message.channel, user, data, message, COMPONENT))

    async def answer_to(self, interaction):
        return (await self.until(lambda: interaction.answers))[0]

    def _begin(self, interaction):
        _require_open(interaction.channel)
        self.interactions[str(interaction.id)] = self.last_interaction = interaction
        self.gateway.dispatch("INTERACTION_CREATE", interaction.payload(self.me))
        return interaction

    def _command(self, channel, user, name, values):
        first, *subcommands = name.split()
        (command,) = [each for each in self.rest.commands if each["name"] == first]
        resolved = _resolved(channel.guild, values.values())
        options = _options(command, subcommands, values)
        data = {"id": command["id"], "name": first, "type": 1, "options": options}
        interaction = Interaction(channel, user, {**data, "resolved": resolved})
        _require_offered(command, interaction)
        return interaction


def _options(command, subcommands, values):
    known = {each["name"]: each for each in command.get("options", ())}
    if subcommands:
        inner = known[subcommands[0]]
        options = _options(inner, subcommands[1:], values)
        return [{"name": inner["name"], "type": inner["type"], "options": options}]
    if unknown := values.keys() - known.keys():
        raise NotOffered(f"/{command['name']} has no option {unknown}")
    written = {key: str(each.id) if hasattr(each, "id") else each for key, each in values.items()}
    return [{"name": key, "type": known[key]["type"], "value": written[key]} for key in written]


def _resolved(guild, values):
    def each_of(kind):
        return {str(each.id): each for each in values if isinstance(each, kind)}.items()

    inside = [(key, user) for key, user in each_of(User) if guild and user not in guild.outsiders]
    return {
        "users": {key: user.payload() for key, user in each_of(User)},
        "members": {key: guild.member_payload(user) for key, user in inside},
        "roles": {key: role.payload() for key, role in each_of(Role)},
        "channels": {key: each.payload() | {"permissions": "0"} for key, each in each_of(Channel)},
    }


def _require_offered(command, interaction):
    # Left null, the installs are a new app's, and other people's DMs are not among the contexts.
    installs = command.get("integration_types") or (SERVER_INSTALL, USER_INSTALL)
    contexts = command.get("contexts") or (IN_SERVER, IN_BOT_DM)
    if interaction.context not in contexts or not interaction.installs.keys() & set(installs):
        raise NotOffered(f"/{command['name']} is not offered there")
    needed = Permissions(int(command.get("default_member_permissions") or 0))
    guild = interaction.channel.guild
    if guild and not needed <= guild.permissions_of(interaction.user):
        raise NotOffered(f"/{command['name']} is hidden from {interaction.user.name}")


def _require_open(channel):
    if channel.locked or (channel.guild and not channel.guild.available):
        raise NotOffered("the thread is locked, or the server is unavailable")
