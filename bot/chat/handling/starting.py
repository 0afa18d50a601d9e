"""Running a use case that may start a game, with a thread if the game wants one."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.failures import REQUEST_SECONDS, SEND_ERRORS
from bot.chat.handling.call import Call
from bot.chat.sending import threads
from bot.game.errors import Refusal
from bot.service.delivery.thread_results import note_public_thread
from bot.service.play.games import Game
from bot.service.request import Person, Request, ThreadWanted
from bot.store.lobby.challenges import Challenge
from bot.store.store import Store
from bot.ui import notices
from bot.ui.lobby.quick_games import computer_in_thread
from bot.ui.reply import Reply

Starter = Callable[[Store, Request], Game | Challenge]


def check_can_show_game(call: Call) -> None:
    if call.forced_private:
        raise Refusal("answers_are_private")
    if call.destination.outside:
        raise Refusal("outside_thread")
    if not call.as_guest and (missing := call.destination.missing_to_post):
        raise Refusal("cannot_post", permission=notices.PERMISSION_NAMES[missing])


async def start(call: Call, use_case: Starter) -> None:
    check_can_show_game(call)

    async def attempt(may_open_thread: bool, thread_id: int | None = None) -> Game | Challenge:
        def noting_thread(store: Store, request: Request) -> Game | Challenge:
            if _is_public_thread(call.channel):
                note_public_thread(store, request)
            request = replace(request, may_open_thread=may_open_thread, thread_id=thread_id)
            return use_case(store, request)

        return await call.act(noting_thread)

    # One at a time, or two who accept together would each open a thread.
    async with call.backend.starting.setdefault(call.place.channel_id, asyncio.Lock()):
        try:
            result = await attempt(
                bool(call.guild) and isinstance(call.channel, discord.TextChannel)
            )
        except ThreadWanted as wanted:
            async with call.wording(private=False):
                thread_id = await _open_thread(call, wanted)
            result = await attempt(thread_id is not None, thread_id)
    if isinstance(result, Game):
        call.backend.computer.prepare_for(result)
        place = result.place_of(call.user.id)
        if place.parent_id != call.place.channel_id:
            return
        if result.row.is_solo and call.is_tap:
            await call.whisper(computer_in_thread(place.channel_id))
        else:
            async with call.wording(private=False):
                await call.reply(notices.started_in_thread(result, place.channel_id))


def _is_public_thread(channel: object) -> bool:
    """Of a text channel: a forum takes no messages."""
    is_public = isinstance(channel, discord.Thread) and not channel.is_private()
    return is_public and isinstance(getattr(channel, "parent", None), discord.TextChannel)


async def check_members(call: Call, invited: Iterable[Person]) -> None:
    """A mention may come without its member, so Discord is asked. If it cannot say, they pass."""
    for person in invited:
        if call.guild and not (person.known_member or person.is_bot):
            with suppress(*SEND_ERRORS):
                try:
                    await asyncio.wait_for(call.guild.fetch_member(person.id), REQUEST_SECONDS)
                except discord.NotFound:
                    raise Refusal("not_a_member", name=person.name) from None


async def _open_thread(call: Call, wanted: ThreadWanted) -> int | None:
    for permission in threads.NEEDED:
        if not getattr(call.destination.permissions, permission):
            for note in await call.backend.composer.name_once(call.destination, permission):
                await call.reply(Reply(note))
            return None
    name = notices.thread_name(wanted.variant_id, wanted.names)
    return await call.backend.threads.open(call.channel, name)
