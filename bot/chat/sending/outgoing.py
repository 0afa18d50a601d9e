"""Replies, drawn and fitted to Discord's limits and to what the bot may do in a channel."""

from __future__ import annotations

import io
import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import discord
from cachetools import TTLCache

from bot.chat.discord_internals import PlainModal, PlainView
from bot.chat.failures import QUOTE_REFUSED, UPLOADS_LIMITED, may_refuse_contents
from bot.chat.sending.destination import Destination
from bot.chat.sending.painter import Painter
from bot.chat.transactions import Transactions
from bot.store.errors import StoreUnavailable
from bot.ui import notices
from bot.ui.forms import Form, Listed, Menu, TextField
from bot.ui.reply import Button, Reply, Tone

MAX_TEXT, MAX_PANEL, MAX_ALT_TEXT, MAX_LABEL = 2000, 4096, 1024, 80
MAX_FORM_LABEL, MAX_OPTION = 45, 100
PANEL_COLOUR = 0x3B82F6
# Each refusal counts towards a ban, so one that will last is not provoked again at once.
LASTING_REFUSALS, LASTS_SECONDS, _REMEMBERED = (UPLOADS_LIMITED, QUOTE_REFUSED), 600, 10_000
T = TypeVar("T")

# Not every client shows it in a panel.
_SMALL_PRINT = re.compile(r"^-# (.+)$", re.MULTILINE)
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.DANGER: discord.ButtonStyle.danger,
}
_LISTS = {
    Listed.PEOPLE: discord.ComponentType.user_select,
    Listed.CHANNELS: discord.ComponentType.channel_select,
    Listed.ROLES: discord.ComponentType.role_select,
}


class Composer:
    def __init__(self, painter: Painter, transactions: Transactions) -> None:
        self._painter = painter
        self._transactions = transactions
        self._refused: TTLCache[int, tuple[int, ...]] = TTLCache(_REMEMBERED, LASTS_SECONDS)
        """By channel, the codes of lasting refusals."""

    async def send(
        self,
        reply: Reply,
        to: Destination,
        request: Callable[[dict[str, Any]], Awaitable[T]],
        quoting: discord.MessageReference | None = None,
    ) -> T:
        """Makes the request with the reply's arguments. Whatever Discord refuses about a
        picture, a panel or a quote, it is made again without that."""
        to = self.as_last_found(to)
        while True:
            arguments = await self.compose(reply, to)
            if quoting and to.may_quote:
                arguments["reference"] = quoting
            try:
                return await request(arguments)
            except discord.HTTPException as error:
                if error.code in LASTING_REFUSALS:
                    earlier = self._refused.get(to.channel_id, ())
                    self._refused[to.channel_id] = tuple({*earlier, error.code})
                to = to.after_refusal(error.code)
                is_file = any(picture.is_the_message for picture in reply.pictures)
                if is_file or not (may_refuse_contents(error) and _exceeds(arguments, to)):
                    raise

    def as_last_found(self, to: Destination) -> Destination:
        """Without what Discord has lately refused there."""
        for code in self._refused.get(to.channel_id, ()):
            to = to.after_refusal(code)
        return to

    async def compose(self, reply: Reply, to: Destination) -> dict[str, Any]:
        """The arguments of one `send`; its files cannot be sent twice."""
        wanted = [picture for picture in reply.pictures if not picture.text_only]
        files: dict[str, discord.File] = {}
        notes: list[str] = []
        if wanted and not to.may_attach:
            lacking = notices.UPLOADS if to.permissions.attach_files else "attach_files"
            if reply.fleeting:
                notes.append(notices.missing_permission(lacking))
            else:
                notes += await self.name_once(to, lacking)
            wanted = []
        for picture in wanted:
            if drawn := await self._painter.draw(picture):
                files[picture.filename] = discord.File(
                    io.BytesIO(drawn), picture.filename, description=picture.alt[:MAX_ALT_TEXT]
                )
        if reply.title and not to.permissions.embed_links:
            notes += await self.name_once(to, "embed_links")
        stand_ins = [p.as_text() for p in reply.pictures if p.as_text and p.filename not in files]
        arguments = _worded(reply, stand_ins + notes, to.permissions.embed_links)
        if files:
            arguments["files"] = list(files.values())
        if reply.rows or reply.menus:
            arguments["view"] = view_of(reply.rows, reply.menus)
        return arguments

    async def name_once(self, to: Destination, permission: str) -> list[str]:
        """The note on a missing permission, unless this channel has had it."""
        try:
            first = await self._transactions.write_as_is(
                lambda store: store.guilds.first_warning(to.guild_id, to.channel_id, permission)
            )
        except StoreUnavailable:
            return []
        return [notices.missing_permission(permission)] if first else []


def _exceeds(arguments: dict[str, Any], to: Destination) -> bool:
    """Whether the message has a part that cannot go there."""
    allowed = {
        "files": to.may_attach,
        "embed": to.permissions.embed_links,
        "reference": to.may_quote,
    }
    return any(part in arguments and not may for part, may in allowed.items())


def as_edit(arguments: dict[str, Any]) -> dict[str, Any]:
    """The same message, put in the place of another."""
    replacement = {"content": None, "embed": None, "view": None, **arguments}
    replacement["attachments"] = replacement.pop("files", [])
    return replacement


def _worded(reply: Reply, endings: list[str], may_embed: bool) -> dict[str, Any]:
    users = [discord.Object(user_id) for user_id in reply.pings]
    roles = [discord.Object(reply.role_ping)] if reply.role_ping else False
    mentions = discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)
    if reply.title and may_embed:
        text = _SMALL_PRINT.sub(r"*\1*", _fit(reply.text, endings, MAX_PANEL))
        panel = discord.Embed(title=reply.title, description=text, colour=PANEL_COLOUR)
        return {"embed": panel, "allowed_mentions": mentions}
    text = f"**{reply.title}**\n{reply.text}" if reply.title else reply.text
    return {"content": _fit(text, endings, MAX_TEXT), "allowed_mentions": mentions}


def _fit(text: str, endings: list[str], limit: int) -> str:
    """Cuts whole lines from the text, so that no markup is left open."""
    ending = "".join(f"\n{line}" for line in endings)
    if len(text) + len(ending) > limit:
        text = text[: max(0, limit - len(ending) - 2)].rpartition("\n")[0] + "\n…"
    return (text + ending)[:limit]


def view_of(rows: Sequence[Sequence[Button]], menus: Sequence[Menu] = ()) -> discord.ui.View:
    kind = discord.ComponentType.action_row.value
    sent = [[_menu(menu) | {"placeholder": menu.label[:MAX_OPTION]}] for menu in menus]
    sent += [list(map(_button, row)) for row in rows if row]
    return PlainView([{"type": kind, "components": row} for row in sent])


def modal_of(form: Form) -> discord.ui.Modal:
    kind = discord.ComponentType.label.value
    fields = [
        {"type": kind, "label": field.label[:MAX_FORM_LABEL], "component": _field(field)}
        for field in form.fields
    ]
    return PlainModal(form.title[:MAX_FORM_LABEL], form.id, fields)


def _field(field: TextField | Menu) -> dict[str, Any]:
    if isinstance(field, Menu):
        return _menu(field) | {"required": field.least > 0}
    texts = {"value": field.value[: field.longest], "placeholder": field.example[:MAX_OPTION]}
    return {
        "type": discord.ComponentType.text_input.value,
        "custom_id": field.id,
        "style": discord.TextStyle.short.value,
        "required": False,
        "max_length": field.longest,
        **{key: text for key, text in texts.items() if text},
    }


def _menu(menu: Menu) -> dict[str, Any]:
    sent = {"custom_id": menu.id, "min_values": menu.least, "max_values": menu.most}
    if isinstance(menu.options, Listed):
        return sent | {"type": _LISTS[menu.options].value}
    options = [
        {"label": option.label[:MAX_OPTION], "value": option.value, "default": option.chosen}
        for option in menu.options
    ]
    return sent | {"type": discord.ComponentType.string_select.value, "options": options}


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": discord.ComponentType.button.value,
        "label": button.label[:MAX_LABEL],
        "custom_id": button.id,
        "style": _STYLES[button.tone].value,
        "disabled": button.disabled,
    }


def button_ids(message: discord.Message) -> set[str]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return {part.custom_id for row in rows for part in row.children if part.custom_id}
