"""Answering a slash command or a tap."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import discord

from bot.chat.discord_internals import edit_tapped
from bot.chat.failures import REQUEST_SECONDS, SEND_ERRORS, UNKNOWN_INTERACTION, code_of
from bot.chat.handling.call import Backend, Call
from bot.chat.sending.destination import Destination, is_guest
from bot.chat.sending.outgoing import as_edit, button_ids, modal_of, view_of
from bot.chat.sending.sender import Parcel
from bot.game.errors import Refusal
from bot.service.delivery.plan import Interaction, Step, Surface, plan
from bot.service.delivery.posting import Sent
from bot.store.play.games import PRIVATE, Place
from bot.ui import notices
from bot.ui.forms import Form
from bot.ui.language import ENGLISH, Reader
from bot.ui.language_names import for_locale
from bot.ui.reply import Button, Reply

# Discord wants the first answer to an interaction within three seconds.
DEFER_AFTER_SECONDS = 1.5
T = TypeVar("T")


class InteractionCall(Call):
    def __init__(self, backend: Backend, interaction: discord.Interaction) -> None:
        super().__init__(backend, interaction.id, interaction.user, interaction.channel)
        self._interaction = interaction
        self._tapped = interaction.message
        self.is_tap = self._tapped is not None
        self.client_language = for_locale(interaction.locale.value)
        self.as_guest = is_guest(interaction)
        if self.as_guest:  # A server that has not added the bot keeps nothing with it.
            self.guild, self.place = None, Place(PRIVATE, self.channel.id)
        self.destination = Destination.of(interaction, self.destination)
        public = self._tapped if self.tapped_publicly else None
        self._public_buttons = button_ids(public) if public else set()
        self._owner = self.channel.id, self.user.id
        self._outdated = backend.asides.of(self._owner) if self.tapped_publicly else []
        """The caller's private pads and menus, which go once this tap is answered."""
        self._turn = asyncio.Lock()
        self._answered = False
        self._thinking: bool | None = None
        """While "thinking…" stands, whether it is private. The next answer takes its place."""

    @property
    def can_whisper(self) -> bool:
        return True

    @property
    def permissions(self) -> discord.Permissions:
        return self._interaction.permissions

    @property
    def locale(self) -> str:
        """That of the caller's Discord, such as `en-GB`."""
        return str(self._interaction.locale.value)

    @property
    def forced_private(self) -> bool:
        interaction = self._interaction
        as_users_app = (
            self.as_guest and interaction.guild_id and not interaction.is_guild_integration()
        )
        return bool(as_users_app) and not interaction.permissions.use_external_apps

    @property
    def tapped_privately(self) -> bool:
        return self._tapped is not None and self._tapped.flags.ephemeral

    @property
    def tapped_publicly(self) -> bool:
        return self.is_tap and not self.tapped_privately

    @property
    def chosen(self) -> list[str]:
        """The values chosen in a message's menu."""
        data: Any = self._interaction.data
        return list(data.get("values", ()))

    def option(self, name: str) -> str:
        """What another option of the slash command holds, while one is being completed."""
        return str(getattr(self._interaction.namespace, name))

    @property
    def filled(self) -> dict[str, str]:
        """A form's answers, by their fields' ids. A menu's values are joined by spaces."""
        data: Any = self._interaction.data
        fields = (label["component"] for label in data.get("components", ()))
        return {
            field["custom_id"]: (field.get("value") or " ".join(field.get("values", ()))).strip()
            for field in fields
        }

    def tapped_one_with(self, marks: Collection[str]) -> bool:
        """Whether the caller tapped a public message that has one of these buttons."""
        return not self._public_buttons.isdisjoint(marks)

    def tapped_older_than(self, message_id: int) -> bool:
        return self._tapped is not None and self._tapped.id < message_id

    async def reader(self, private: bool = False) -> Reader:
        reader = await super().reader(private or self.forced_private)
        prefix = reader.prefix if self._tapped else "/"
        return Reader(reader.language, prefix, self.client_language or ENGLISH)

    async def show(self, reply: Reply) -> bool:
        if self._tapped is None:
            return await self.reply(reply)
        return await (self.replace(reply) if self.tapped_privately else self.whisper(reply))

    async def replace(self, reply: Reply) -> bool:
        """Puts a reply in the place of the tapped message."""
        if self._tapped and not reply.aside:
            self.backend.asides.forget(self._owner, self._tapped.id)
        if reply.has_files:
            await self._defer()
        return await self._attempt(self._edit_to(reply))

    async def open_form(self, form: Form) -> None:
        """Shows a form. It must be the first answer, and cannot answer another form."""
        async with self._turn:
            if self._interaction.response.is_done():
                raise Refusal("form_too_late")
            self._answered = True
            await self._attempt(self._send_form(form))

    async def _send_form(self, form: Form) -> bool:
        async with asyncio.timeout(REQUEST_SECONDS):
            await self._interaction.response.send_modal(modal_of(form))
        return True

    async def replace_buttons(self, rows: Sequence[Sequence[Button]]) -> None:
        """Changes the tapped message's buttons, and leaves its text and picture."""
        self._outdated = []  # Or the chat would jump between the two taps of a move.
        await self._attempt(self._edit({"view": view_of(rows)}))

    async def remove_tapped(self) -> None:
        assert self._tapped is not None
        self.backend.asides.forget(self._owner, self._tapped.id)
        await self._attempt(self._delete_original())

    async def dismiss(self) -> None:
        """Removes the private message that was tapped, where the channel will show the result."""
        if self.tapped_privately:
            await self.remove_tapped()

    @asynccontextmanager
    async def answering(self, private: bool) -> AsyncIterator[None]:
        """Keeps the interaction alive through slow work, and never leaves it unanswered."""

        async def defer_if_slow() -> None:
            await asyncio.sleep(DEFER_AFTER_SECONDS)
            await self._defer(None if self._tapped else private)

        deferral = asyncio.create_task(defer_if_slow())
        try:
            async with super().answering(private):
                yield
            if not self._answered and self._tapped:
                await self._defer()
            elif not self._answered:
                async with self.wording(private=True):
                    await self.whisper(notices.done())
        finally:
            deferral.cancel()
        await self.backend.asides.delete(self._owner, self._outdated)

    def _in_sight(self) -> Collection[int]:
        """The tapped message, and the channel's last: a private menu stands just under that."""
        if self._tapped is None:
            return ()
        return self._tapped.id, self.backend.scroll.last_in(self.channel.id)

    async def _defer(self, thinking: bool | None = None) -> None:
        """Gains time: silently, for a tap; or with "thinking…", given whether that is private."""
        with suppress(*SEND_ERRORS):
            async with self._turn, asyncio.timeout(REQUEST_SECONDS):
                response = self._interaction.response
                if not response.is_done():
                    await response.defer(ephemeral=bool(thinking), thinking=thinking is not None)
                    self._thinking = thinking

    async def _with(self, reply: Reply, request: Callable[[dict[str, Any]], Awaitable[T]]) -> T:
        return await self.backend.composer.send(reply, self.destination, request)

    async def _send(self, reply: Reply, private: bool) -> bool:
        if reply.has_files:  # An upload counts towards the three seconds.
            await self._defer(private)
        try:
            sent = await self._new_message(reply, private)
            if private and reply.aside and self._tapped:
                self.backend.asides.note(self._owner, sent.message_id, self._interaction.followup)
        except discord.NotFound as error:
            if private or code_of(error) != UNKNOWN_INTERACTION or self.destination.missing_to_post:
                raise
            await self._with(reply, lambda arguments: self.channel.send(**arguments))
        return True

    async def _new_message(self, reply: Reply, private: bool) -> Sent:
        pings = bool(reply.pings or reply.role_ping)
        return await self._with(reply, partial(self._answer, private=private, pings=pings))

    async def _answer(self, arguments: dict[str, Any], private: bool, pings: bool) -> Sent:
        interaction, self._answered = self._interaction, True
        async with self._turn, asyncio.timeout(REQUEST_SECONDS):
            thinking = self._thinking
            if not interaction.response.is_done():
                answer = await interaction.response.send_message(**arguments, ephemeral=private)
                return Sent(answer.message_id or 0, notified=True)
            if thinking == private and not pings:
                original = await interaction.edit_original_response(**as_edit(arguments))
                self._thinking = None
                return Sent(original.id, notified=False)
            if thinking is not None:  # Or else the follow-up would take its place, unchanged.
                mentions = arguments["allowed_mentions"]
                await interaction.edit_original_response(content="…", allowed_mentions=mentions)
            message = await interaction.followup.send(**arguments, ephemeral=private, wait=True)
            if thinking is not None:
                self._thinking = None
                await interaction.delete_original_response()
            return Sent(message.id, notified=True)

    async def _edit_to(self, reply: Reply) -> bool:
        return await self._with(reply, lambda arguments: self._edit(as_edit(arguments)))

    async def _edit(self, arguments: dict[str, Any]) -> bool:
        self._answered = True
        async with self._turn, asyncio.timeout(REQUEST_SECONDS):
            if self._interaction.response.is_done():
                await self._interaction.edit_original_response(**arguments)
            else:
                await edit_tapped(self._interaction, arguments)
        if self.as_guest and self.tapped_publicly:
            self.backend.guest_messages.note(self._interaction)
        return True

    async def _delete_original(self) -> bool:
        self._answered = True
        await self._defer()
        async with asyncio.timeout(REQUEST_SECONDS):
            await self._interaction.delete_original_response()
        return True

    def _as_interaction(self, marks: Collection[str]) -> Interaction:
        tapped_id = self._tapped.id if self._tapped and self.tapped_one_with(marks) else None
        return Interaction(self.is_tap, tapped_id, self._answered)

    async def _carry(self, parcel: Parcel) -> Sent | None:
        """Answers with a post. If that is too late the channel gets it, so only where the bot
        cannot post there is an upload worth deferring."""
        may_post = not self.destination.missing_to_post
        surface = Surface(self.as_guest, may_post, self._as_interaction(parcel.marks))
        reply, old, guest_messages = parcel.reply, parcel.old, self.backend.guest_messages
        composer = self.backend.composer
        with suppress(*SEND_ERRORS):
            for step in plan(parcel.post.manner, old, surface):
                if reply.has_files and not may_post and step is not Step.EDIT_BY_EARLIER_TAP:
                    await self._defer(None if self._tapped else False)
                if step is Step.EDIT_TAPPED and self._tapped:
                    await self._edit_to(reply)
                    return Sent(self._tapped.id, notified=False)
                if step is Step.EDIT_BY_EARLIER_TAP and old:
                    if await guest_messages.edit(old.id, reply, composer, self.destination):
                        return Sent(old.id, notified=False)
                elif step is Step.ANSWER:
                    sent = await self._new_message(reply, private=False)
                    if self.as_guest and old:  # The outbox cannot delete it there.
                        await guest_messages.delete(old.id)
                    return sent
        return None
