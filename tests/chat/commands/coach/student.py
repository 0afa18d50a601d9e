"""A player who knows only what the messages show."""

import re
from contextlib import asynccontextmanager

from bot.game.geometry import mask_of
from bot.game.notation import cell_name, named_cell
from bot.game.position import Position
from bot.game.variants import QUBIC, THREE_T
from bot.store.coach.puzzles import Puzzles
from tests.club import text_of
from tests.engine.coach import reference


def picture_of(message):
    """The alt text."""
    return getattr(message, "message", message).attachments[0].description


def cells_after(label, message, variant=QUBIC):
    found = re.search(
        rf"(?:^|\. ){label}(?: \(.*?\))?: ([0-9a-d .]+?)\.(?: |$)", picture_of(message)
    )
    return [named_cell(variant, name) for name in found[1].split()]


def position_in(message, variant=QUBIC):
    boards = tuple(mask_of(cells_after(side, message)) for side in ("Black", "White"))
    return Position(variant, boards, turn=int("White to move" in picture_of(message)))


def moves_left(message):
    return int(re.search(r"Win in (\d)", picture_of(message))[1])


def right_moves(message):
    return names(reference.starts(position_in(message), moves_left(message)))


def wrong_threats(message):
    threats, right = names(reference.threats(position_in(message))), right_moves(message)
    return [name for name in threats if name not in right]


def quiet_move(message):
    position = position_in(message)
    loud = {cell for n in (2, 3) for cell in reference.open_cells(position, position.turn, n)}
    return names(sorted(set(position.legal_moves()) - loud))[0]


def line_to_spot(message):
    (last,) = cells_after("Last", message, THREE_T)
    sides = (cells_after(side, message, THREE_T) for side in "XO")
    own = {THREE_T.centre, *next(side for side in sides if last in side)}
    (line,) = [line for line in THREE_T.geometry.lines if last in line and own >= set(line)]
    return last, line


def names(cells, variant=QUBIC):
    return [cell_name(variant, cell) for cell in cells]


async def ask(club, member, text, channel=None):
    (answer,) = await club.send(member, text, channel)
    return answer


async def tap_cell(club, member, message, name):
    pad = await club.tap(member, message, name[0])
    return await club.tap(member, pad, name)


async def type_solution(club, member, message, channel=None):
    while "Solved" not in text_of(message):
        message = await ask(club, member, f"!solve {right_moves(message)[-1]}", channel)
    return message


async def tap_solution(club, member, message):
    while "Solved" not in text_of(message):
        message = await tap_cell(club, member, message, right_moves(message)[-1])
    return message


@asynccontextmanager
async def unwritable(club):
    def switch(value):
        return club.bot.database.read(lambda store: store.meta._run(f"PRAGMA query_only={value}"))

    await switch("ON")
    yield
    await switch("OFF")


def rating_in(message):
    found = re.search(r"Puzzle rating: (\d+)", text_of(message))
    return found and int(found[1])


async def ask_for_solution(club, member, message):
    """Returns the question that comes before it."""
    return await club.tap(member, await club.tap(member, message, "Hint"), "Solution")


async def solver(club, member):
    return await club.bot.database.read(lambda store: store.tables(Puzzles).solver(member.id))
