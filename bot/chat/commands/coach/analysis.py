"""The analysis board. Its owner's taps change it in place; anybody else's get them a copy."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.options import GameOption
from bot.chat.handling.starting import start
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.receiving.pad import Pad
from bot.engine.coach import jobs, values
from bot.game.errors import Refusal
from bot.game.options import LEVELS
from bot.game.records import Record
from bot.game.typed.cells import parse_move
from bot.game.typed.records import has_digit_cells
from bot.service.coach import analysis
from bot.service.coach.analysis import BoardNode, Study
from bot.service.lobby import challenges
from bot.service.play.games import Game
from bot.service.request import Request
from bot.store.errors import StoreUnavailable
from bot.store.lobby.challenges import Challenge
from bot.store.store import Store
from bot.ui import words
from bot.ui.coach.analysis import analysis_reply, digits_note, nothing_new, private_door, thinking
from bot.ui.coach.analysis_buttons import ANALYSIS_BUTTONS, ANALYSIS_IDS, analysis_rows
from bot.ui.coach.refusals import COACH_REFUSALS
from bot.ui.pads import NOTHING
from bot.ui.play.replay import record_reply
from bot.ui.refusals import explain
from bot.ui.refusals.general import GENERAL_REFUSALS
from bot.ui.reply import Rows
from renderers import View

T = TypeVar("T")


@dataclass
class _Traffic:
    """One user's taps that are still being answered: a search takes longer than a tap."""

    searching: asyncio.Lock = field(default_factory=asyncio.Lock)
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)
    showing: dict[int, tuple[BoardNode, View, int]] = field(default_factory=dict)
    """For each board, the position, view and panel that were last asked for."""


_traffic = WeakValueDictionary[tuple[int, int], _Traffic]()


def _traffic_of(call: Call) -> _Traffic:
    return _traffic.setdefault((id(call.backend), call.user.id), _Traffic())


async def analyse(
    call: Call, id: int | None = None, game: GameOption = None, moves: str = ""
) -> None:
    if id is None:
        study = await call.act(analysis.open_text, moves, game)
    elif game or moves:
        raise Refusal("game_or_moves")
    else:
        study = await call.act(analysis.open_game, id)
    if study.is_bare and study.board.game_id and not call.can_whisper:
        await call.reply(private_door(study.board.game_id))
        return
    in_digits = study.board.game_id is None and has_digit_cells(moves)
    await _post(call, study, note=digits_note(study) if in_digits else "")


async def typed_analyse(call: Call, text: str) -> None:
    await analyse(call, moves=text)


async def tap_analyse(call: InteractionCall, game_id: int, moves: int) -> None:
    await _post(call, await call.act(analysis.open_game, game_id, moves))


async def tap_step(call: InteractionCall, node: BoardNode, view: View, _which_button: str) -> None:
    await _show(call, node, await _own(call, node), view)


async def tap_cell(call: InteractionCall, node: BoardNode, view: View, cell: int) -> None:
    await _show(call, node, await call.act(analysis.play, node, cell), view)


async def type_cell(call: Call, node: BoardNode, view: View, text: str) -> None:
    study = await call.read(analysis.look, node)
    if study.is_bare and not call.can_whisper:
        raise Refusal("trying_is_private")
    position = study.position
    with Refusal.about(position.variant, position.legal_moves):
        study = await call.act(analysis.play, node, parse_move(position, text))
    await _post(call, study, view)


async def tap_think(call: InteractionCall, node: BoardNode, view: View) -> None:
    if _traffic_of(call).searching.locked():
        raise Refusal("still_thinking")
    with call.backend.computer.long_search():
        await _show(call, node, await _own(call, node), view, longer=True)


async def _rows(call: InteractionCall, node: BoardNode, view: View, panel: int) -> Rows | None:
    study, traffic = await _own(call, node), _traffic_of(call)
    if study.node != node:
        async with call.wording(private=True):
            await _post(call, study, view, panel)
        return None
    # A move that was tapped just before has changed the message since.
    node, view, _ = traffic.showing.get(node.board_id, (node, view, panel))
    if panel == NOTHING:  # Back from a menu.
        panel = await PAD.shown(call, (*node, view))
    traffic.showing[node.board_id] = node, view, panel
    return analysis_rows(await call.read(analysis.look, node), view, panel)


@asynccontextmanager
async def _editing(call: Call) -> AsyncIterator[None]:
    traffic = _traffic_of(call)  # Kept alive meanwhile.
    async with traffic.editing:
        yield


async def tap_copy(call: InteractionCall, node: BoardNode) -> None:
    study = await call.read(analysis.look, node)
    await call.whisper(record_reply(Record.of(study.position)))


async def tap_play(call: InteractionCall, node: BoardNode, level: int) -> None:
    def use_case(store: Store, request: Request) -> Game | Challenge:
        position = analysis.position_to_play(store, request, node)
        return challenges.play_from(store, request, position, call.the_bot, level)

    call.backend.computer.check_has_room()
    await start(call, use_case)


async def _own(call: Call, node: BoardNode) -> Study:
    study = await call.read(analysis.look, node)
    return study if study.board.user_id == call.user.id else await call.act(analysis.copy, node)


async def _post(
    call: Call,
    study: Study,
    view: View | None = None,
    panel: int = NOTHING,
    note: str = "",
    longer: bool = False,
) -> None:
    traffic, remark = _traffic_of(call), ""
    if _needs_search(study, longer):
        async with traffic.searching:
            study, remark = await _searched(call, study, longer)
    view = view or View(study.preferences.view)
    note = words.paragraphs(remark, note)
    await PAD.shown(call, (*study.node, view), max(panel, NOTHING))
    await call.whisper(analysis_reply(study, view, panel, note, is_new=True))


async def _show(
    call: InteractionCall, tapped: BoardNode, study: Study, view: View, longer: bool = False
) -> None:
    if study.board.id != tapped.board_id:
        await _post(call, study, view, longer=longer)
        return
    async with call.wording(call.tapped_privately):  # A board that was typed for is public.
        await _update(call, study, view, longer)


async def _update(call: InteractionCall, study: Study, view: View, longer: bool) -> None:
    """The position comes at once, and its marks when they are found, unless it has been left."""
    traffic, node = _traffic_of(call), study.node
    traffic.showing[node.board_id] = node, view, await PAD.shown(call, (*node, view))

    async def edit(study: Study, note: str) -> None:
        async with traffic.editing:
            wanted, view, panel = traffic.showing[node.board_id]
            if wanted == node:
                await call.replace(analysis_reply(study, view, panel, note))

    if not _needs_search(study, longer):
        await edit(study, "")
        return
    meanwhile = asyncio.create_task(edit(study, thinking()))
    try:
        async with traffic.searching:
            if traffic.showing[node.board_id][0] != node:
                return
            searched = await _searched(call, study, longer)
    finally:
        await meanwhile
    await edit(*searched)


def _needs_search(study: Study, longer: bool) -> bool:
    return study.searchable and (study.found is None or (longer and not study.found.complete))


async def _searched(call: Call, study: Study, longer: bool) -> tuple[Study, str]:
    """With a remark, if the search failed or found nothing new. The board works without it."""
    seconds = values.LONGER_SECONDS if longer else values.ANSWER_SECONDS
    try:
        found = await call.backend.computer.work_out(jobs.analyse(study.position, seconds))
    except Refusal as refusal:
        return study, explain(refusal, wordings={**GENERAL_REFUSALS, **COACH_REFUSALS})
    try:
        searched = await call.act(analysis.keep, study, found)
    except StoreUnavailable:
        searched = study._replace(found=found)
    return searched, nothing_new() if longer and searched.found == study.found else ""


def _with_node(handler: Callable[..., Awaitable[T]]) -> Callable[..., Awaitable[T]]:
    async def at_node(call: Call, board_id: int, branch: int, ply: int, *rest: object) -> T:
        return await handler(call, BoardNode(board_id, branch, ply), *rest)

    return at_node


def _at_node(
    name: str,
    handler: Callable[..., Awaitable[None]],
    *parameters: Callable[[str], object],
    anywhere: bool = True,
) -> Action:
    return Action(name, _with_node(handler), (number, number, number, *parameters), anywhere)


PAD = Pad(
    ANALYSIS_IDS,
    address=(number, number, number, View),
    rows=_with_node(_rows),
    play=_with_node(tap_cell),
    typed=_with_node(type_cell),
    editing=_editing,
)
_LEVELS = {str(level): level for level in LEVELS}

FEATURE = Feature(
    commands=(
        Command(
            "analyse",
            analyse,
            typed=typed_analyse,
            aliases=("analyze", "analysis"),
            user_install=True,
        ),
    ),
    actions=(
        Action("analyse", tap_analyse, (number, number)),
        _at_node("analysis", tap_step, View, str),
        *PAD.actions,
        _at_node("analysis_best", tap_cell, View, number),
        _at_node("analysis_think", tap_think, View),
        _at_node("analysis_copy", tap_copy),
        _at_node("analysis_play", tap_play, _LEVELS.__getitem__, anywhere=False),
    ),
    buttons=(ANALYSIS_BUTTONS,),
    detours=(PAD.detour,),
    row_views=(analysis.ROW_VIEW,),
)
