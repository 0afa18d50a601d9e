"""Blocking, unblocking and reporting, which only the caller sees."""

from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.options import PersonOption
from bot.chat.receiving.interaction_call import InteractionCall
from bot.service.asking import ask_limits, changed_terms
from bot.service.lobby import bans, blocks
from bot.ui.lobby.blocks import (
    BLOCK_HELP,
    block_question,
    blocked_reply,
    blocks_pointer,
    list_reply,
    reported_reply,
    unblocked_reply,
)


async def block(call: Call, player: PersonOption = None) -> None:
    made = await call.act(blocks.block, player) if player else None
    if not call.can_whisper:
        await call.reply(blocks_pointer(done=made is not None))
    elif made:
        await call.whisper(blocked_reply(made))
    else:
        await call.whisper(list_reply(await call.read(blocks.blocked), 1))


async def tap_opponents(call: InteractionCall, game_id: int) -> None:
    game = await call.read(blocks.game_with_opponents, game_id)
    await call.show(block_question(game, call.user.id))


async def tap_block(call: InteractionCall, game_id: int, seat: int) -> None:
    await call.show(blocked_reply(await call.act(blocks.block_opponent, game_id, seat)))


async def tap_report(call: InteractionCall, game_id: int) -> None:
    await call.act(bans.report, game_id)
    await call.show(reported_reply(game_id))


async def tap_unblock(call: InteractionCall, block_id: int) -> None:
    lifted = await call.act(blocks.unblock, block_id)
    await call.show(unblocked_reply(lifted, await call.read(blocks.blocked)))


async def tap_list(call: InteractionCall, page: int) -> None:
    await call.show(list_reply(await call.read(blocks.blocked), page))


FEATURE = Feature(
    commands=(Command("block", block, (Arguments.person,), anywhere=True, private=True),),
    actions=(
        Action("opponents", tap_opponents, (number,)),
        Action("block", tap_block, (number, number)),
        Action("report", tap_report, (number,)),
        Action("unblock", tap_unblock, (number,)),
        Action("blocks", tap_list, (number,)),
    ),
    due=(ask_limits.DUE, changed_terms.DUE, bans.DUE),
    help=(BLOCK_HELP,),
)
