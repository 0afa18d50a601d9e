"""Slow games: a player's private board with its Next button, and Give time."""

from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import Feature
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.receiving.pad import Pad
from bot.service.delivery import boards
from bot.service.delivery.news import news_for_caller
from bot.service.play import slow_games, turns
from bot.service.play.games import visible_game
from bot.ui.pads import cell_question
from bot.ui.play.own_board import OWN_IDS, own_board_reply, own_rows
from bot.ui.reply import Rows


async def show_own_board(call: InteractionCall, game_id: int, in_place: bool = True) -> None:
    news = await call.read(news_for_caller, visible_game, game_id)
    await call.act(boards.note_looking, game_id)
    layer = await PAD.shown(call, (game_id, news.game.state.turn_id))
    reply = own_board_reply(news, call.user.id, layer, call.backend.extras)
    await (call.show(reply) if in_place else call.whisper(reply))


async def _rows(call: InteractionCall, game_id: int, turn_id: int, layer: int) -> Rows:
    game, _ = await call.read(turns.game_to_move_in, game_id, turn_id)
    return own_rows(game, layer)


async def tap_cell(call: InteractionCall, game_id: int, turn_id: int, cell: int) -> None:
    if unconfirmed := await call.act(turns.place_or_ask, game_id, turn_id, cell):
        yes, no = ("own_sure", game_id, turn_id), ("own_board", game_id)
        await call.show(cell_question(unconfirmed.options.variant, cell, yes, no))
    else:
        await _follow_move(call, game_id)


async def tap_sure(call: InteractionCall, game_id: int, turn_id: int, cell: int) -> None:
    await call.act(turns.place, game_id, turn_id, cell)
    await _follow_move(call, game_id)


async def _follow_move(call: InteractionCall, game_id: int) -> None:
    await call.replace_buttons(())  # At once, or the game's own board could become the answer.
    await call.backend.computer.reply_in(game_id)
    await show_own_board(call, game_id)


async def tap_next(call: InteractionCall, game_id: int) -> None:
    await show_own_board(call, await call.read(slow_games.next_awaiting, game_id))


async def tap_give_time(call: InteractionCall, game_id: int, turn_id: int, gifts: int) -> None:
    await call.act(slow_games.give_time, game_id, turn_id, gifts)
    await call.dismiss()


PAD = Pad(OWN_IDS, (number, number), _rows, tap_cell)

FEATURE = Feature(
    actions=(
        *PAD.actions,
        Action("own_board", show_own_board, (number,)),
        Action("own_sure", tap_sure, (number,) * 3),
        Action("next", tap_next, (number,)),
        Action("give_time", tap_give_time, (number,) * 3),
    ),
)
