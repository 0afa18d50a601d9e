"""The crowd: `play crowd` and `challenge crowd`, and the votes."""

import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress

from bot.chat.handling.call import Call, ChannelGame
from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import Feature, Opponent
from bot.chat.handling.starting import check_can_show_game
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.receiving.pad import Pad
from bot.chat.sending.errand import ErrandRunner, Tools
from bot.chat.sending.topic import Topic
from bot.chat.wall_clock import current_time
from bot.engine.pool import EngineFailed
from bot.game.clock import SECOND, TimeControl
from bot.game.errors import Refusal
from bot.game.typed.options import RequestedOptions, parse_level
from bot.game.variants import VARIANTS, Variant
from bot.service.crowd import board, course, starting, voting
from bot.service.people.preferences import own_preferences
from bot.service.play.games import is_playing_here
from bot.service.request import Person
from bot.store.crowd import CrowdEnding
from bot.store.delivery.posts import Post
from bot.ui.crowd.board import board_marks, board_reply, game_lines
from bot.ui.crowd.booth import (
    CROWD_HELP,
    CROWD_IDS,
    CROWD_REFUSALS,
    booth_reply,
    booth_rows,
    end_question,
)
from bot.ui.extra_buttons import ExtraButtons
from bot.ui.language import _
from bot.ui.pads import cell_question
from bot.ui.reply import Button, Rows, button

_ONE_ANSWER_IN = 5 * SECOND


async def start(call: Call, invited: Sequence[Person], requested: RequestedOptions) -> None:
    """Against the computer if it is invited, and otherwise against the caller."""
    if not all(person.is_computer for person in invited):
        raise Refusal("crowd_terms")
    check_can_show_game(call)
    if invited:
        call.backend.computer.check_has_room()
    running = await call.act(starting.start, requested, against_computer=bool(invited))
    if running and call.is_tap:  # Its board may be edited where it is, which nobody would notice.
        await open_pad(call, running.id)


async def tap_start(call: Call) -> None:
    await start(call, [call.the_bot], RequestedOptions())


async def tap_next(call: Call, variant: Variant, vote_length: int, level: float) -> None:
    requested = RequestedOptions(variant, control=_control(vote_length), level=level)
    await start(call, [call.the_bot], requested)


async def tap_challenge(call: Call, variant: Variant, vote_length: int) -> None:
    await start(call, [], RequestedOptions(variant, control=_control(vote_length)))


def _control(vote_length: int) -> TimeControl | None:
    return TimeControl(vote_length) if vote_length else None


async def open_pad(call: Call, game_id: int) -> None:
    booth = await call.read(voting.booth, game_id)
    layer = await PAD.shown(call, (game_id, booth.game.turn))
    await call.whisper(booth_reply(booth, layer))


async def _rows(call: InteractionCall, game_id: int, turn: int, layer: int) -> Rows | None:
    booth = await call.read(voting.booth, game_id)
    if turn == booth.game.turn:
        return booth_rows(booth, layer)
    await call.show(booth_reply(booth, layer))  # One pad serves for the whole game.
    return None


async def _is_voter(call: Call, game_id: int, turn: int) -> bool:
    return not (await call.read(voting.booth, game_id)).is_challenger


async def tap_cell(call: InteractionCall, game_id: int, turn: int, cell: int) -> None:
    booth = await call.read(voting.booth, game_id)
    position = booth.game.position
    # A vote can be changed, so only a challenger is asked.
    is_move = booth.is_challenger and booth.may_choose and cell in position.legal_moves()
    if is_move and turn == booth.game.turn and (await call.read(own_preferences)).confirm:
        await call.show(cell_question(position.variant, cell, ("crowd-sure", game_id, turn)))
    else:
        await tap_sure(call, game_id, turn, cell)


async def tap_sure(call: InteractionCall, game_id: int, turn: int, cell: int) -> None:
    try:
        booth = await call.act(voting.choose, game_id, turn, cell)
    except Refusal as refusal:
        if refusal.code != "vote_closed":
            raise
        await call.show(booth_reply(await call.read(voting.booth, game_id), too_late=True))
        return
    await (call.dismiss() if booth.is_challenger else call.show(booth_reply(booth)))


async def type_cell(call: Call, game_id: int, turn: int, text: str) -> None:
    """Only the board answers a typed vote: a channel takes five messages in five seconds."""
    try:
        booth = await call.act(voting.choose_typed, game_id, text)
    except Refusal as refusal:
        if refusal.code == "crowd_game_over":
            await PAD.finished(call)
        if refusal.code in ("vote_closed", "crowd_game_over") and await _others_were_told(call):
            return
        raise
    if call.can_whisper and not booth.is_challenger:
        await call.whisper(booth_reply(booth))


async def _others_were_told(call: Call) -> bool:
    """One answer serves all who typed too late, or other games would queue behind the answers."""
    if call.can_whisper or await call.read(is_playing_here):
        return False
    occasion = "late vote", call.place.channel_id, current_time() // _ONE_ANSWER_IN
    return call.backend.rate_limit.is_repeat(hash(occasion))


async def _take_over(call: Call) -> bool:
    """Ending it takes a tap: the command may have been meant for a game that has just ended."""
    if not call.place.in_server:
        return False
    game = await call.read(starting.game_here if call.name == "end" else starting.game_meant)
    if game and call.name == "board":
        await call.act(starting.show, game)
    elif game:
        await ask_to_end(call, game.id)
    return game is not None


async def _lines(call: Call, sight: Collection[int]) -> list[str]:
    return game_lines(await call.read(board.running_in_sight, sight))


async def ask_to_end(call: Call, game_id: int) -> None:
    moderates = call.has_permission("manage_messages")
    ending = await call.read(starting.ending_open_to, game_id, moderates)
    await call.whisper(end_question(game_id, ending))


async def tap_ended(call: InteractionCall, game_id: int, ending: CrowdEnding) -> None:
    await call.act(starting.end, game_id, call.has_permission("manage_messages"), ending)
    await call.remove_tapped()


async def _play_computers_turn(tools: Tools, errand: course.ComputersTurn) -> list[Post]:
    transactions = tools.transactions
    game = await transactions.read(lambda store, now: course.awaiting_computer(store, errand.game))
    if game and game.level:
        with suppress(EngineFailed):  # The bot is stopping. The game's deadline asks again.
            choice = await tools.engine.choose(game.position, game.level, secrets.randbits(32))
            committed = await transactions.write(
                lambda store, now: course.computer_moves(
                    store, game.id, game.turn, choice.cell, now
                )
            )
            return committed.posts
    return []


def _marks(post: Post[board.CrowdPost]) -> tuple[str, ...]:
    return board_marks(post.payload.game)


def _home_button(in_server: bool) -> Button | None:
    return button(_("Play as a crowd"), "crowd") if in_server else None


PAD = Pad(CROWD_IDS, (number, number), _rows, tap_cell, type_cell, may_take_back=_is_voter)
_TERMS = VARIANTS.__getitem__, number

FEATURE = Feature(
    opponents=(Opponent("crowd", start),),
    channel_games=(ChannelGame(_take_over, _lines),),
    actions=(
        Action("crowd", tap_start, anywhere=False),
        Action("crowd-next", tap_next, (*_TERMS, parse_level), anywhere=False),
        Action("crowd-challenge", tap_challenge, _TERMS, anywhere=False),
        Action("crowd-pad", open_pad, (number,)),
        *PAD.actions,
        Action("crowd-sure", tap_sure, (number, number, number)),
        Action("crowd-end", ask_to_end, (number,)),
        Action("crowd-ended", tap_ended, (number, CrowdEnding)),
    ),
    buttons=(ExtraButtons(home=_home_button),),
    detours=(PAD.detour._replace(claims=voting.typed_for_crowd),),
    topics=(Topic(board.CrowdPost, board.read_board, board_reply, _marks, board.board_shown),),
    errands=(ErrandRunner(course.ComputersTurn, _play_computers_turn),),
    due=(course.DUE,),
    listeners=course.LISTENERS,
    refusals=(CROWD_REFUSALS,),
    help=(CROWD_HELP,),
    row_views=(voting.ROW_VIEW,),
)
