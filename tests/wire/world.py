"""Servers, channels and people, and how Discord writes them as JSON."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import count

from discord import Permissions

from tests.wire.clock import clock

DISCORD_EPOCH = 1_420_070_400_000
INVITED_WITH = 309237763072
SOME_DATE = "2024-01-01T00:00:00+00:00"
TEXT, DM, GROUP_DM, PUBLIC_THREAD, PRIVATE_THREAD = 0, 1, 3, 11, 12
OBFUSCATED = 1 << 17
BOT_ROLE_POSITION = 10
WITHOUT_A_MEMBER = Permissions(attach_files=True, embed_links=True, external_emojis=True)
"""What an answer may hold where the bot has no roles."""

_serial = count()


def new_id():
    return (int(clock.now() * 1000) - DISCORD_EPOCH) << 22 | next(_serial) % 2**22


def permissions_named(names):
    return Permissions(**dict.fromkeys(names, True))


@dataclass(eq=False)
class User:
    name: str
    bot: bool = False
    locale: str = "en-US"
    installed: bool = False
    """Whether they have added the app to their own account."""
    accepts_dms: bool = True
    id: int = field(default_factory=new_id)

    @property
    def mention(self):
        return f"<@{self.id}>"

    def payload(self):
        names = {"username": self.name, "global_name": None, "discriminator": "0"}
        return {"id": str(self.id), **names, "avatar": None, "bot": self.bot}


@dataclass(eq=False)
class Role:
    name: str
    position: int = 1
    permissions: Permissions = field(default_factory=Permissions.none)
    bot: User | None = None
    """The bot for which Discord made it."""
    id: int = field(default_factory=new_id)

    @property
    def mention(self):
        return f"<@&{self.id}>"

    def payload(self):
        owner = {"managed": True, "tags": {"bot_id": str(self.bot.id)}} if self.bot else {}
        rank = {"position": self.position, "permissions": str(self.permissions.value)}
        return {"id": str(self.id), "name": self.name, "mentionable": True, **rank, **owner}


@dataclass(eq=False)
class Guild:
    me: User
    has_bot: bool = True
    has_commands: bool = True
    external_apps: bool = True
    """Whether members have Use External Apps."""
    locale: str = "en-US"
    available: bool = True
    limits_uploads: bool = False
    """Discord refuses every file there, whatever the permissions say."""
    id: int = field(default_factory=new_id)
    channels: list = field(default_factory=list)
    outsiders: set = field(default_factory=set)
    """Everybody else is a member."""
    events: dict = field(default_factory=dict)
    """Scheduled events by id, as they were sent."""

    def __post_init__(self):
        self.bot_role = Role(self.me.name, BOT_ROLE_POSITION, bot=self.me)
        self.roles = [self.bot_role]
        self.roles_of = defaultdict(set, {self.me: {self.bot_role}})

    def permissions_of(self, user):
        held = Permissions(INVITED_WITH, use_external_apps=self.external_apps)
        for role in self.roles_of.get(user, ()):
            held |= role.permissions
        return held

    def member_payload(self, user):
        roles = [str(role.id) for role in self.roles_of.get(user, ())]
        state = {"joined_at": SOME_DATE, "flags": 0, "deaf": False, "mute": False}
        return {"user": user.payload(), "roles": roles, **state}

    def payload(self):
        everyone = Role("@everyone", 0, self.permissions_of(None), id=self.id)
        threads = [each for each in self.channels if each.parent and not each.archived]
        return {
            "id": str(self.id),
            "name": "club",
            "unavailable": False,
            "owner_id": "1",
            "member_count": 100,
            "preferred_locale": self.locale,
            "roles": [role.payload() for role in (everyone, *self.roles)],
            "members": [self.member_payload(self.me)],
            "channels": [each.event_payload() for each in self.channels if not each.parent],
            "threads": [each.payload() for each in threads if each.bot_sees],
        }


@dataclass(eq=False)
class Channel:
    guild: Guild | None
    parent: "Channel | None" = None
    kind: int = TEXT
    name: str = "games"
    members: list = field(default_factory=list)
    """Of a thread, a DM or a group DM."""
    archived: bool = False
    locked: bool = False
    id: int = field(default_factory=new_id)
    denied: Permissions = field(default_factory=Permissions.none)
    """What the bot may not do here."""
    posts: list = field(default_factory=list)
    """The bot's public messages that still exist, oldest first."""
    whispers: list = field(default_factory=list)
    """Its private answers."""
    chatter: deque = field(default_factory=lambda: deque(maxlen=300))
    """The latest that people have typed."""

    @property
    def has_bot(self):
        return self.guild.has_bot if self.guild else any(user.bot for user in self.members)

    @property
    def permissions(self):
        """The bot's."""
        if not (self.guild and self.has_bot):
            return WITHOUT_A_MEMBER
        return self.guild.permissions_of(self.guild.me) & ~(self.parent or self).denied

    @property
    def bot_sees(self):
        if not (self.guild and self.has_bot):
            return self.has_bot
        shut_out = self.kind == PRIVATE_THREAD and self.guild.me not in self.members
        return self.permissions.view_channel and not shut_out

    @property
    def place(self):
        """How an event says where it happened."""
        server = {"guild_id": str(self.guild.id)} if self.guild else {}
        return {"channel_id": str(self.id), **server}

    def payload(self):
        common = {"id": str(self.id), "type": self.kind}
        if self.guild is None:
            return {**common, "recipients": [u.payload() for u in self.members if not u.bot]}
        me = self.guild.me
        common |= {"guild_id": str(self.guild.id), "name": self.name}
        if self.parent is None:
            overwrite = {"id": str(me.id), "type": 1, "allow": "0", "deny": str(self.denied.value)}
            return {**common, "position": 0, "permission_overwrites": [overwrite]}
        state = {"archived": self.archived, "locked": self.locked}
        archive = {**state, "auto_archive_duration": 1440, "archive_timestamp": SOME_DATE}
        family = {"parent_id": str(self.parent.id), "owner_id": str(me.id)}
        counts = {"message_count": 0, "member_count": 1}
        return {**common, **family, **counts, "thread_metadata": archive}

    def event_payload(self):
        """The gateway hides the name and the overwrites of a channel that the bot cannot see."""
        if self.parent or self.bot_sees:
            return self.payload()
        view = str(Permissions(view_channel=True).value)
        overwrite = {"id": str(self.guild.id), "type": 0, "allow": "0", "deny": view}
        hidden = {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [overwrite]}
        return self.payload() | hidden
