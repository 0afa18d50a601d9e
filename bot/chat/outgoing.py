"""Replies, drawn and fitted to Discord's limits and to what the bot may do in a channel."""

from __future__ import annotations

import asyncio
import io
import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

import aiohttp
import discord

from bot.store.errors import StoreUnavailable
from bot.store.games import Place
from bot.ui import notices
from bot.ui.reply import Button, Picture, Reply, Tone

if TYPE_CHECKING:
    from bot.chat.client import QubicBot

log = logging.getLogger(__name__)

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
# aiohttp would wait five minutes for an answer, and a channel's later posts with it.
REQUEST_SECONDS = 15
MAX_TEXT, MAX_PANEL, MAX_ALT_TEXT = 2000, 4096, 1024
PANEL_COLOUR = 0x3B82F6

# Not every client shows it in a panel.
_SMALL_PRINT = re.compile(r"^-# (.+)$", re.MULTILINE)
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.DANGER: discord.ButtonStyle.danger,
}


@dataclass(frozen=True, slots=True)
class Destination:
    guild_id: int
    channel_id: int
    permissions: discord.Permissions
    is_thread: bool = False

    @staticmethod
    def find(bot: QubicBot, guild_id: int, channel_id: int) -> Destination:
        """Where the cache does not know, as in a direct message, everything is worth a try."""
        guild = bot.get_guild(guild_id)
        channel = guild.get_channel_or_thread(channel_id) if guild else None
        permissions = discord.Permissions.all()
        if guild and guild.me and channel:
            with suppress(discord.ClientException):  # A thread whose parent is not known.
                permissions = channel.permissions_for(guild.me)
        return Destination(guild_id, channel_id, permissions, isinstance(channel, discord.Thread))

    @property
    def missing_to_post(self) -> str | None:
        send = "send_messages_in_threads" if self.is_thread else "send_messages"
        needed = ("view_channel", send)
        return next((name for name in needed if not getattr(self.permissions, name)), None)


def can_hear(bot: QubicBot, place: Place) -> bool:
    """Whether what is typed there reaches the bot, as far as the cache knows."""
    guild = bot.get_guild(place.guild_id)
    if place.guild_id and (guild is None or guild.unavailable):
        return False
    channel_id = place.parent_id or place.channel_id
    return Destination.find(bot, place.guild_id, channel_id).permissions.view_channel


def is_refusal(error: Exception) -> bool:
    """Asking again would change nothing, and would count towards a ban."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        and error.status not in (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS)
    )


async def prepare(
    bot: QubicBot, reply: Reply, to: Destination, is_news: bool = False
) -> dict[str, Any]:
    """The arguments of one `send`; its files cannot be sent twice.

    News is drawn on the database's thread. There no board waits behind somebody's replay, and a
    third busy thread would lose a seventh of the throughput to the interpreter's lock.
    """
    wanted = [picture for picture in reply.pictures if not picture.text_only]
    files: dict[str, discord.File] = {}
    notes: list[str] = []
    if wanted and to.permissions.attach_files:
        draw = partial(_draw, wanted)
        if is_news:
            files = await bot.database.between_transactions(draw)
        else:
            files = await asyncio.get_running_loop().run_in_executor(bot.painters, draw)
    elif wanted:
        notes += await name_once(bot, to, "attach_files")
    if reply.title and not to.permissions.embed_links:
        notes += await name_once(bot, to, "embed_links")
    stand_ins = [p.as_text() for p in reply.pictures if p.as_text and p.filename not in files]

    users = [discord.Object(user_id) for user_id in reply.pings]
    mentions = discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
    arguments: dict[str, Any] = {"allowed_mentions": mentions}
    if reply.title and to.permissions.embed_links:
        text = _SMALL_PRINT.sub(r"*\1*", _fit(reply.text, stand_ins + notes, MAX_PANEL))
        arguments["embed"] = discord.Embed(title=reply.title, description=text, colour=PANEL_COLOUR)
    else:
        text = f"**{reply.title}**\n{reply.text}" if reply.title else reply.text
        arguments["content"] = _fit(text, stand_ins + notes, MAX_TEXT)
    if files:
        arguments["files"] = list(files.values())
    if reply.rows:
        arguments["view"] = _view(reply.rows)
    return arguments


def as_edit(arguments: dict[str, Any]) -> dict[str, Any]:
    """The same message, put in the place of another."""
    replacement = {"content": None, "embed": None, "view": None, **arguments}
    replacement["attachments"] = replacement.pop("files", [])
    return replacement


async def name_once(bot: QubicBot, to: Destination, permission: str) -> list[str]:
    """The note on a missing permission, unless this channel has had it."""
    try:
        first = await bot.database.write(
            lambda store: store.guilds.first_warning(to.guild_id, to.channel_id, permission)
        )
    except StoreUnavailable:
        return []
    return [notices.missing_permission(permission)] if first else []


def _draw(pictures: Sequence[Picture]) -> dict[str, discord.File]:
    files = {}
    for picture in pictures:
        try:
            drawn = io.BytesIO(picture.draw())
        except Exception:
            log.exception("Could not draw %s; its text stands in", picture.filename)
            continue
        alt_text = picture.alt[:MAX_ALT_TEXT]
        files[picture.filename] = discord.File(drawn, picture.filename, description=alt_text)
    return files


def _fit(text: str, endings: list[str], limit: int) -> str:
    """Cuts whole lines from the text, so that no markup is left open."""
    ending = "".join(f"\n{each}" for each in endings)
    if len(text) + len(ending) > limit:
        text = text[: max(0, limit - len(ending) - 2)].rpartition("\n")[0] + "\n…"
    return (text + ending)[:limit]


def _view(rows: Sequence[Sequence[Button]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for label, custom_id, tone, disabled in row:
            view.add_item(
                discord.ui.Button(
                    label=label,
                    custom_id=custom_id,
                    style=_STYLES[tone],
                    disabled=disabled,
                    row=number,
                )
            )
    # Taps are routed by their id alone. A stopped view is not kept in memory by discord.py.
    view.stop()
    return view
