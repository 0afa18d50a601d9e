"""Playing: typed and slash commands."""

import re
from typing import NamedTuple

from bot.chat.handling.call import Call
from bot.chat.handling.command import Command
from bot.chat.handling.feature import Detour, Feature
from bot.game.notation import cell_name
from bot.game.typed.cells import fold
from bot.service.play import turns
from bot.service.play.games import Game, own_game
from bot.service.play.pads import Address, pad_typed_at
from bot.service.request import Request
from bot.store.store import Store


class _OtherBoard(NamedTuple):
    detour: Detour
    address: Address


async def claim(call: Call, line: str) -> None:
    await call.act(turns.claim, call.take_game_number(line))


async def done(call: Call) -> None:
    await call.act(turns.done)


async def resign(call: Call) -> None:
    if not await call.taken_over():
        await call.act(turns.resign)


async def abort(call: Call) -> None:
    if not await call.taken_over():
        await call.act(turns.abort)


async def _suggest_cells(call: Call, typed: str) -> list[str]:
    """Free cells in board order, which gives nothing away."""
    game, _ = await call.read(own_game)
    wanted = re.sub(r"[\W_]", "", fold(typed))
    names = [cell_name(game.options.variant, cell) for cell in game.state.position.legal_moves()]
    matches = [name for name in names if wanted in name.replace(".", "")]
    matches.sort(key=lambda name: not name.replace(".", "").startswith(wanted))
    return matches


def feature(others: Feature) -> Feature:
    detours = {detour.kind: detour for detour in others.detours}

    def move_or_find_pad(
        store: Store, request: Request, cell: str, claim: str | None
    ) -> Game | _OtherBoard:
        if not claim:
            for detour in others.detours:
                if detour.claims and (address := detour.claims(store, request, cell)):
                    return _OtherBoard(detour, address)
            if pad := pad_typed_at(store, request):
                return _OtherBoard(detours[pad.kind], pad.address)
        return turns.move(store, request, cell, claim)

    async def move(call: Call, cell: str, claim: str | None = None) -> None:
        cell = call.take_game_number(cell)
        found = await call.act(move_or_find_pad, cell, claim)
        if isinstance(found, _OtherBoard):
            await found.detour.move(call, found.address, cell)

    return Feature(
        commands=(
            Command(
                "move",
                move,
                typed=move,
                aliases=("m",),
                suggestions={"cell": _suggest_cells},
                anywhere=True,
            ),
            Command("claim", claim, typed=claim, anywhere=True, in_game=True),
            Command("done", done, anywhere=True, in_game=True),
            Command("resign", resign, anywhere=True, in_game=True),
            Command("abort", abort, anywhere=True, in_game=True),
        ),
    )
