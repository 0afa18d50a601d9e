"""The roll call's button, asking Discord who is still in the server, and the word to a blocker."""

from functools import partial

import discord

from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, number
from bot.chat.sending.errand import ErrandRunner, Tools
from bot.service.tournaments import attendance, posts
from bot.ui.tournaments import attendance as wording

UNKNOWN_MEMBER = 10007


async def warn_of_blocked(call: Call, tournament_id: int) -> None:
    """Tells an entrant that they may meet people whom they have blocked, if nobody else sees it."""
    if call.can_whisper and (met := await call.read(attendance.blocked_entrants, tournament_id)):
        await call.deliver()
        async with call.wording(private=True):
            await call.whisper(wording.blocked_warning(tournament_id, met))


async def _check_blocks(call: Call, tournament_id: int) -> None:
    met = await call.read(attendance.blocked_entrants, tournament_id)
    reply = wording.blocked_warning(tournament_id, met) if met else wording.nobody_blocked()
    await call.whisper(reply)


async def _answer_roll_call(call: Call, tournament_id: int) -> None:
    await call.act(attendance.answer_roll_call, tournament_id)
    await call.whisper(wording.roll_call_answered())


async def _check_members(tools: Tools, errand: posts.CheckMembers) -> None:
    """Without the privileged Members intent, Discord tells of nobody's leaving unasked."""
    tournament_id, gone = errand.id, set()
    read_users = partial(attendance.to_check, tournament_id, errand.numbers)
    for user_id in await tools.transactions.read(read_users):
        try:
            if guild := tools.client.get_guild(errand.guild_id):
                await guild.fetch_member(user_id)
        except discord.NotFound as error:
            if error.code == UNKNOWN_MEMBER:
                gone.add(user_id)
    await tools.transactions.write(partial(attendance.checked, tournament_id, gone))


ACTIONS = (
    Action("there", _answer_roll_call, (number,)),
    Action("tblocked", _check_blocks, (number,)),
)
MEMBERS_ERRAND = ErrandRunner(posts.CheckMembers, _check_members)
