"""Playing by touch: the pad, the claim pad and the More menu."""

from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import Feature
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.receiving.pad import Pad
from bot.service.people.preferences import own_preferences
from bot.service.play import turns
from bot.service.play.changes import GameEnded
from bot.service.play.games import own_game, visible_game
from bot.service.play.pads import put_pads_away
from bot.store.store import Listener
from bot.ui import notices, pads
from bot.ui.play import claim_pad, more
from bot.ui.reply import Rows


async def tap_move(call: InteractionCall, game_id: int, turn_id: int) -> None:
    game, _ = await call.read(turns.game_to_move_in, game_id, turn_id)
    await call.show(pads.private_pad(game, await PAD.shown(call, (game_id, turn_id))))


async def _rows(call: InteractionCall, game_id: int, turn_id: int, layer: int) -> Rows:
    game, _ = await call.read(turns.game_to_move_in, game_id, turn_id)
    return pads.game_pad(game, layer) if call.tapped_privately else pads.board_rows(game, layer)


async def tap_cell(call: InteractionCall, game_id: int, turn_id: int, cell: int) -> None:
    if unconfirmed := await call.act(turns.place_or_ask, game_id, turn_id, cell):
        await call.show(pads.move_question(unconfirmed, cell))
    else:
        await call.dismiss()


async def tap_sure(call: InteractionCall, game_id: int, turn_id: int, cell: int) -> None:
    await call.act(turns.place, game_id, turn_id, cell)
    await call.dismiss()


async def tap_claim(call: InteractionCall, game_id: int) -> None:
    game, seat = await call.read(turns.game_to_claim_in, game_id)
    counter = game.state.position.last_counter(seat)
    assert counter is not None
    await call.show(claim_pad.claim_pad(game, counter))
    await call.act(turns.note_presence, game_id)


async def tap_aim(call: InteractionCall, game_id: int, counter: int, page: int, cell: int) -> None:
    game, _ = await call.read(turns.game_to_claim_in, game_id, counter)
    await call.show(claim_pad.claim_pad(game, counter, page, cell))


async def tap_score(call: InteractionCall, game_id: int, counter: int, *cells: int) -> None:
    game = await call.act(turns.claim_cells, game_id, counter, cells)
    seat = game.seat_of(call.user.id)
    assert seat is not None
    await call.show(claim_pad.claim_made(game, seat, counter))


async def tap_done(call: InteractionCall, game_id: int) -> None:
    await call.act(turns.done, game_id)


async def tap_more(call: InteractionCall, game_id: int) -> None:
    game = await call.read(visible_game, game_id)
    view = (await call.read(own_preferences)).view
    await call.show(more.more_menu(game, call.user.id, view, call.backend.extras))
    await call.act(turns.note_presence, game_id)


async def tap_resign(call: InteractionCall, game_id: int) -> None:
    game, _ = await call.read(own_game, game_id)
    await call.show(more.resign_question(game))


async def tap_quit(call: InteractionCall, game_id: int, only_if_aborts: int) -> None:
    await call.act(turns.resign, game_id, bool(only_if_aborts))
    await call.dismiss()


async def tap_keep(call: InteractionCall) -> None:
    await call.show(notices.kept())


PAD = Pad(pads.GAME_IDS, (number, number), _rows, tap_cell)

FEATURE = Feature(
    actions=(
        Action("move", tap_move, (number,) * 2),
        *PAD.actions,
        Action("sure", tap_sure, (number,) * 3),
        Action("claim", tap_claim, (number,)),
        Action("aim", tap_aim, (number,) * 4),
        Action("score", tap_score, (number,) * 4),
        Action("done", tap_done, (number,)),
        Action("more", tap_more, (number,)),
        Action("resign", tap_resign, (number,)),
        Action("quit", tap_quit, (number,) * 2),
        Action("keep", tap_keep),
    ),
    listeners=(Listener(GameEnded, put_pads_away),),
)
