"""A player's data."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.confirming import check_confirmation, check_is_caller
from bot.chat.handling.data_sender import DataSender, may_attach
from bot.chat.handling.feature import Feature
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.wall_clock import current_time
from bot.service.people import privacy
from bot.service.people.own_data import CORE_VIEWS
from bot.store.errors import StoreUnavailable
from bot.store.people.erasure_notes import ErasureNotes
from bot.ui import notices
from bot.ui.people.personal import data_needs_files, data_pointer, forget_question, forgotten

log = logging.getLogger(__name__)


async def forgetme(call: Call) -> None:
    await call.whisper(forget_question(call.user.id, current_time()))


async def tap_forget(
    notes: ErasureNotes, turn: asyncio.Lock, call: InteractionCall, user_id: int, asked_at: int
) -> None:
    check_confirmation(call, user_id, asked_at)
    async with call.wording(call.tapped_privately):
        async with turn:  # The database knows only the time of its last finished erasure.
            await _erase(call, notes)
        await call.replace(forgotten())


async def _erase(call: Call, notes: ErasureNotes) -> None:
    """Notes the erasure and then does it, so that the next start finishes one that is cut short."""
    noted_at = await call.read(privacy.time_for_note)
    try:
        notes.add(call.user.id, noted_at)
    except OSError as error:
        log.error("An erasure could not be noted, so a restore would undo it: %s", error)
    try:
        while await call.act(privacy.forget_old_games):
            pass
        await call.act(privacy.forget, noted_at)
    except StoreUnavailable:  # They are told that it failed, and may play on.
        with suppress(OSError):
            notes.remove(call.user.id, noted_at)
        raise


async def tap_never(call: InteractionCall, user_id: int) -> None:
    check_is_caller(call, user_id)
    async with call.wording(call.tapped_privately):
        await call.replace(notices.kept())


def feature(others: Feature, notes: ErasureNotes) -> Feature:
    sender = DataSender(CORE_VIEWS + others.row_views)

    async def send_data(call: Call) -> None:
        if may_attach(call):
            await sender.send(call)
        else:
            await call.whisper(data_needs_files())

    async def mydata(call: Call) -> None:
        if call.can_whisper:
            await send_data(call)
        else:
            await call.reply(data_pointer(call.user.id))

    async def tap_mydata(call: InteractionCall, user_id: int) -> None:
        check_is_caller(call, user_id)
        await send_data(call)

    return Feature(
        commands=(
            Command("mydata", mydata, anywhere=True, private=True),
            Command("forgetme", forgetme, anywhere=True, private=True),
        ),
        actions=(
            Action("mydata", tap_mydata, (number,)),
            Action("forget", partial(tap_forget, notes, asyncio.Lock()), (number, number)),
            Action("never", tap_never, (number,)),
        ),
    )
