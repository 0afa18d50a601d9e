"""Typed commands."""

import re
from contextlib import suppress

import discord

from bot.chat.client import Client
from bot.chat.failures import SEND_ERRORS
from bot.chat.handling.arguments import USER_ID
from bot.chat.handling.call import Call, person_of
from bot.chat.handling.loose_typing import Reading, Speaker, is_chat, lone_word, prefix_of, readings
from bot.chat.receiving.dispatch import Dispatcher
from bot.chat.receiving.edits import Edits
from bot.chat.receiving.typed_call import TypedCall
from bot.chat.wall_clock import current_time
from bot.game.errors import Refusal
from bot.game.options import MAX_PLAYERS
from bot.service.situation import Situation, situation
from bot.store.errors import StoreUnavailable


def install(client: Client, dispatcher: Dispatcher) -> None:
    """Has the client pass on its messages, and their edits."""
    reader = _Reader(client, dispatcher)
    client.command_prefix = reader.typed_prefixes
    client.add_listener(reader.on_raw_message_edit)
    client.read_message = reader.hear


class _Reader:
    def __init__(self, client: Client, dispatcher: Dispatcher) -> None:
        self._client = client
        self._dispatcher = dispatcher
        self._commands = {command.name: command for command in dispatcher.commands}
        self._names = {
            name: command.name
            for command in dispatcher.commands
            for name in (command.name, *command.aliases)
        }
        self._edits = Edits()

    async def typed_prefixes(self, _: object, message: discord.Message) -> list[str]:
        """For discord.py, which reads the commands that an embedding program has added."""
        prefixes = await self._prefixes(message)
        return [prefix_of(message.content, prefixes) or prefixes[0]]

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if self._edits.awaits(event.message, current_time()):
            await self._read(event.message, edited=True)

    async def hear(self, message: discord.Message) -> None:
        """Notes how far the channel has scrolled, and reads on unless it is plainly chat."""
        backend, author, guild = self._dispatcher.backend, message.author, message.guild
        if not author.bot:
            backend.scroll.note(message.channel.id, message.id, counts=True)
            chat = guild and is_chat(message.content, await backend.servers.prefix(guild.id))
            if not (chat or message.is_system()):
                await self._read(message)
        elif not message.flags.ephemeral:
            asked = message.type is discord.MessageType.chat_input_command
            backend.scroll.note(
                message.channel.id, message.id, asked or author != self._client.user
            )

    async def _read(self, message: discord.Message, edited: bool = False) -> None:
        """Runs the likeliest reading that holds. Without one, the database is not asked."""
        prefixes, direct = await self._prefixes(message), message.guild is None
        found = readings(message.content, prefixes, self._names, direct)
        addressed = direct or (prefix_of(message.content, prefixes) or "").startswith("<@")
        found = await self._as_shortcut(message, prefixes) or found
        if not (found or addressed):
            return
        call = TypedCall(self._dispatcher.backend, message)
        part = Situation()
        if edited or any(reading.speaker is not Speaker.ANYBODY for reading in found):
            part = await _situation(call)
        reading = next((reading for reading in found if _holds(reading.speaker, part)), None)
        if edited:
            if reading is None or not self._edits.take(message, part.moves_made, current_time()):
                return
            call.event_id = hash((message.id, message.edited_at, message.content))
        if reading:
            await self._run(call, message, reading)
        elif addressed:  # Any other unknown word may belong to another bot.
            await self._dispatcher.serve(call, lambda: self._commands["help"].handler(call))

    async def _as_shortcut(self, message: discord.Message, prefixes: list[str]) -> list[Reading]:
        word = lone_word(message.content, prefixes)
        for command in self._commands.values() if word else ():
            if command.shortcuts and word in command.shortcuts.words:
                with suppress(StoreUnavailable):
                    call = TypedCall(self._dispatcher.backend, message)
                    if await call.read(command.shortcuts.apply):
                        return [Reading(command.name, word)]
        return []

    async def _run(self, call: Call, message: discord.Message, reading: Reading) -> None:
        command = self._commands[reading.command]
        # For metrics. discord.py's own event misses a bare cell, a synonym and an edit.
        self._client.dispatch("typed")

        async def handle() -> None:
            self._edits.forget(message)
            try:
                if reading.misspelt:
                    raise Refusal("near_miss", word=reading.misspelt, command=command.name)
                await _look_up_ids(call, reading.text)
                await command.run_typed(call, reading.text)
            except Refusal:
                moves_made = (await _situation(call)).moves_made
                self._edits.allow(message, moves_made, current_time())
                raise

        await self._dispatcher.run(call, command, handle)

    async def _prefixes(self, message: discord.Message) -> list[str]:
        guild, me = message.guild, self._client.user
        assert me is not None
        found = [f"<@{me.id}>", f"<@!{me.id}>"]
        # Discord's list offers the bot's own role under the same name as the bot.
        if guild and message.content.startswith("<@&") and guild.self_role:
            found.append(guild.self_role.mention)
        return [*found, await self._dispatcher.backend.servers.prefix(guild.id if guild else 0)]


async def _situation(call: Call) -> Situation:
    try:
        return await call.read(situation)
    except StoreUnavailable:
        return Situation()


def _holds(speaker: Speaker, part: Situation) -> bool:
    return {
        Speaker.ANYBODY: True,
        Speaker.INVOLVED: part.playing or part.in_challenge,
        Speaker.PLAYER: part.playing,
        Speaker.TO_MOVE: part.to_move or part.at_pad,
    }[speaker]


async def _look_up_ids(call: Call, text: str) -> None:
    """Fetches the members whom the text names by id: the bot keeps no list of them."""
    guild = call.guild
    for found in map(int, re.findall(USER_ID, text)[:MAX_PLAYERS]):
        if guild and not (guild.get_channel_or_thread(found) or guild.get_role(found)):
            with suppress(*SEND_ERRORS):
                call.people[found] = person_of(await guild.fetch_member(found), call.backend.client)
