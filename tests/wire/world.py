"""Servers, channels, people and messages, and how Discord writes them as JSON."""

import time
from dataclasses import dataclass, field
from itertools import count

from discord import Permissions

DISCORD_EPOCH = 1_420_070_400_000
INVITED_WITH = 309237763072
SOME_DATE = "2024-01-01T00:00:00+00:00"
EPHEMERAL = 64

_ids = count((int(time.time() * 1000) - DISCORD_EPOCH) << 22)


def new_id():
    return next(_ids)


@dataclass(eq=False)
class User:
    name: str
    bot: bool = False
    id: int = field(default_factory=new_id)

    @property
    def mention(self):
        return f"<@{self.id}>"

    def payload(self):
        names = {"username": self.name, "global_name": None, "discriminator": "0"}
        return {"id": str(self.id), **names, "avatar": None, "bot": self.bot}


def member_payload():
    return {"roles": [], "joined_at": SOME_DATE, "flags": 0, "deaf": False, "mute": False}


@dataclass(eq=False)
class Guild:
    id: int = field(default_factory=new_id)
    channels: list = field(default_factory=list)

    def payload(self, me):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(INVITED_WITH)}
        return {
            "id": str(self.id),
            "name": "club",
            "unavailable": False,
            "owner_id": "1",
            "member_count": 100,
            "roles": [everyone],
            "members": [{**member_payload(), "user": me.payload()}],
            "channels": [each.payload(me) for each in self.channels if not each.parent],
            "threads": [each.payload(me) for each in self.channels if each.parent],
        }


@dataclass(eq=False)
class Channel:
    guild: Guild
    parent: "Channel | None" = None
    id: int = field(default_factory=new_id)
    denied: Permissions = field(default_factory=Permissions.none)
    """What the bot may not do here."""
    posts: list = field(default_factory=list)
    """The bot's public messages."""

    @property
    def permissions(self):
        return Permissions(INVITED_WITH & ~(self.parent or self).denied.value)

    def payload(self, me):
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": "games"}
        if self.parent is None:
            overwrite = {"id": str(me.id), "type": 1, "allow": "0", "deny": str(self.denied.value)}
            return {**common, "type": 0, "position": 0, "permission_overwrites": [overwrite]}
        archive = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": SOME_DATE}
        family = {"parent_id": str(self.parent.id), "owner_id": str(me.id)}
        counts = {"message_count": 0, "member_count": 1}
        return {**common, **family, **counts, "type": 11, "thread_metadata": archive}


@dataclass(eq=False, slots=True)
class Message:
    channel: Channel
    author: User
    body: dict
    """As it was sent."""
    id: int = field(default_factory=new_id)
    at: float = field(default_factory=time.perf_counter)

    @property
    def text(self):
        panels = (f"{each['title']}\n{each['description']}" for each in self._list("embeds"))
        return "\n".join([self.body.get("content") or "", *panels]).strip()

    @property
    def files(self):
        return [each["filename"] for each in self._list("attachments")]

    @property
    def buttons(self):
        """Each label with its id."""
        rows = self._list("components")
        return {each["label"]: each["custom_id"] for row in rows for each in row["components"]}

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    def payload(self, mentions=()):
        nowhere = {"size": 1, "url": "", "proxy_url": ""}
        return {
            "id": str(self.id),
            "type": 0,
            "channel_id": str(self.channel.id),
            "guild_id": str(self.channel.guild.id),
            "author": self.author.payload(),
            "member": member_payload(),
            "content": self.body.get("content") or "",
            "timestamp": SOME_DATE,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "flags": self.body.get("flags", 0),
            "mention_everyone": False,
            "mentions": [{**user.payload(), "member": member_payload()} for user in mentions],
            "mention_roles": [],
            "attachments": [{**each, **nowhere} for each in self._list("attachments")],
            "embeds": self._list("embeds"),
            "components": self._list("components"),
        }

    def _list(self, key):
        return self.body.get(key) or []


@dataclass(eq=False)
class Interaction:
    channel: Channel
    user: User
    data: dict
    tapped: Message | None = None
    id: int = field(default_factory=new_id)
    at: float = field(default_factory=time.perf_counter)
    acknowledged: bool = False
    answers: list = field(default_factory=list)

    def payload(self, me):
        member = {**member_payload(), "user": self.user.payload(), "permissions": str(INVITED_WITH)}
        return {
            "id": str(self.id),
            "token": str(self.id),
            "type": 3 if self.tapped else 2,
            "version": 1,
            "application_id": str(me.id),
            "guild_id": str(self.channel.guild.id),
            "channel": self.channel.payload(me),
            "member": member,
            "app_permissions": str(self.channel.permissions.value),
            "attachment_size_limit": 10 * 2**20,
            "data": self.data,
            **({"message": self.tapped.payload()} if self.tapped else {}),
        }
