"""Who may see a tournament, and who may organise one."""

import discord

from bot.chat.handling.call import Call
from bot.game.errors import Refusal
from bot.service.tournaments import organising
from bot.store.tournaments.tournaments import Tournament


def may_organise(call: Call) -> bool:
    return call.has_permission("manage_guild") or call.has_permission("manage_events")


def require_organiser(call: Call) -> None:
    if not call.place.in_server:
        raise Refusal("servers_only")
    if not may_organise(call):
        raise Refusal("not_an_organiser")


async def visible_channels(call: Call) -> set[int]:
    """Those with a tournament that the caller can see, besides the one that they are in."""
    channel_ids = await call.read(organising.channels)
    member = call.author
    if not isinstance(member, discord.Member):
        return set()
    return {channel_id for channel_id in channel_ids if _can_see(member, channel_id)}


def is_public_here(call: Call, tournament: Tournament) -> bool:
    """Whether all who read this channel can see the tournament's."""
    channel_id = tournament.place.channel_id
    if channel_id in call.place[1:]:
        return True
    return call.guild is not None and _can_see(call.guild.default_role, channel_id)


async def meant(call: Call, tournament_id: int | None) -> Tournament:
    """The live tournament that a button names or a command means, if the caller can see it."""
    return await call.read(organising.meant, tournament_id, await visible_channels(call))


async def organised(call: Call, tournament_id: int | None) -> Tournament:
    require_organiser(call)
    return await meant(call, tournament_id)


def _can_see(viewer: discord.Member | discord.Role, channel_id: int) -> bool:
    """The bot is not told who is in a private thread, so that is seen only from within."""
    channel = viewer.guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return channel is not None and channel.permissions_for(viewer).view_channel
