"""What the bot may do in a channel."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.chat.failures import MISSING_PERMISSIONS, QUOTE_REFUSED, UPLOADS_LIMITED
from bot.store.delivery.displays import Obstacle
from bot.store.play.games import Place


@dataclass(frozen=True, slots=True)
class Destination:
    guild_id: int
    channel_id: int
    permissions: discord.Permissions
    is_thread: bool = False
    outside: bool = False
    """Of a private thread."""
    takes_pictures: bool = True
    takes_quotes: bool = True
    """False once Discord has refused one, whatever the permissions say."""

    @staticmethod
    def find(client: discord.Client, guild_id: int, channel_id: int) -> Destination:
        """Where the cache does not know, as in a direct message, everything is worth a try."""
        guild = client.get_guild(guild_id)
        channel = guild.get_channel_or_thread(channel_id) if guild else None
        permissions = discord.Permissions.all()
        if guild and guild.me and channel:
            with suppress(discord.ClientException):  # A thread whose parent is not known.
                permissions = channel.permissions_for(guild.me)
        return Destination(guild_id, channel_id, permissions, isinstance(channel, discord.Thread))

    @staticmethod
    def of(interaction: discord.Interaction, cached: Destination) -> Destination:
        """An interaction knows better than the cache, and may come from where the bot is not."""
        if is_guest(interaction):  # Answers need none.
            return replace(
                cached, permissions=discord.Permissions(attach_files=True, embed_links=True)
            )
        guild, channel = interaction.guild, interaction.channel
        if guild is None or guild.get_channel_or_thread(cached.channel_id):
            return cached
        is_thread = isinstance(channel, discord.Thread)
        outside = (
            isinstance(channel, discord.Thread) and channel.is_private() and not channel.archived
        )
        return replace(
            cached, permissions=interaction.app_permissions, is_thread=is_thread, outside=outside
        )

    def after_refusal(self, code: int) -> Destination:
        """Without what Discord has refused; if it does not say what, without all it can be."""
        if code == MISSING_PERMISSIONS:  # The cache does not know an archived thread's.
            return replace(self, permissions=discord.Permissions.none())
        return replace(
            self,
            takes_pictures=self.takes_pictures and code == QUOTE_REFUSED,
            takes_quotes=self.takes_quotes and code == UPLOADS_LIMITED,
        )

    @property
    def may_attach(self) -> bool:
        return self.takes_pictures and self.permissions.attach_files

    @property
    def may_quote(self) -> bool:
        return self.takes_quotes and self.permissions.read_message_history

    @property
    def missing_to_post(self) -> str | None:
        if self.outside:
            return "view_channel"
        send = "send_messages_in_threads" if self.is_thread else "send_messages"
        needed = ("view_channel", send)
        return next((name for name in needed if not getattr(self.permissions, name)), None)


def is_guest(interaction: discord.Interaction) -> bool:
    """Whether it comes from a chat between people, or from a server without the bot."""
    if interaction.guild_id:
        return interaction.client.get_guild(interaction.guild_id) is None
    return interaction.context.private_channel


def obstacles(client: discord.Client, place: Place, known: Obstacle) -> Obstacle:
    """What keeps players from moving there, as far as the cache knows."""
    if not place.in_server:
        return Obstacle(0)
    guild = client.get_guild(place.guild_id)
    if guild is None or guild.unavailable:
        return known | Obstacle.UNAVAILABLE
    found = known & Obstacle.LOCKED  # An archived thread is not cached.
    if thread := guild.get_thread(place.channel_id):
        found = Obstacle.LOCKED if thread.locked else Obstacle(0)
    channel = Destination.find(client, place.guild_id, place.parent_id or place.channel_id)
    return found if channel.permissions.view_channel else found | Obstacle.HIDDEN
