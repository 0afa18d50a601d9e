"""What one move does, in a sentence."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from bot.engine.coach.sight import Threes, chance_in, threes_of
from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.variants import Variant
from bot.ui.language import N_, _
from bot.ui.line_names import named_lines


class ThreatWording(NamedTuple):
    """Sentences for a threat. On pegs, a move can also make one by opening the cell above."""

    three: str
    double: str
    opening: str
    three_and_opening: str
    double_by_opening: str


_BY_ITS_CELL = ThreatWording(
    # Translators: {cell} is a move, such as 2b3. Here and everywhere, {lines} is one or more
    # names such as "the row 1a1 1b1 1c1 1d1". They are never declined: where your grammar
    # would need that, set them after a colon or in brackets.
    N_("{cell} makes three in {lines}."),
    N_("{cell} makes three in {lines}: a double threat."),
    # Translators: {above} is the cell above the move, and {opened} names lines, like {lines}.
    N_("{cell} makes {above} playable, and threatens to complete {opened}."),
    N_(
        "{cell} makes three in {lines}. It also makes {above} playable, and threatens to complete "
        "{opened}."
    ),
    N_(
        "{cell} makes three in {lines}. It also makes {above} playable, and threatens to complete "
        "{opened}: a double threat."
    ),
)
_BY_A_BLOCK = ThreatWording(
    N_("{cell} is the forced block, and makes three in {lines}."),
    N_("{cell} is the forced block, and makes three in {lines}: a double threat."),
    N_(
        "{cell} is the forced block. It makes {above} playable, and threatens to complete {opened}."
    ),
    N_(
        "{cell} is the forced block, and makes three in {lines}. It also makes {above} playable, "
        "and threatens to complete {opened}."
    ),
    N_(
        "{cell} is the forced block, and makes three in {lines}. It also makes {above} playable, "
        "and threatens to complete {opened}: a double threat."
    ),
)
_BY_A_HINT = ThreatWording(
    # Translators: "It" is the move that a hint has just named.
    N_("It makes three in {lines}."),
    N_("It makes three in {lines}: a double threat."),
    N_("It makes {above} playable, and threatens to complete {opened}."),
    N_(
        "It makes three in {lines}. It also makes {above} playable, and threatens to complete "
        "{opened}."
    ),
    N_(
        "It makes three in {lines}. It also makes {above} playable, and threatens to complete "
        "{opened}: a double threat."
    ),
)


def cell(variant: Variant, index: int) -> str:
    return f"**{cell_name(variant, index)}**"


def any_cell(variant: Variant, indices: Iterable[int]) -> str:
    names = (cell(variant, index) for index in indices)
    # Translators: A choice of cells, such as "2b3 or 4a1".
    return reduce(lambda one, other: _("{one} or {other}", one=one, other=other), names)


def describe_move(before: Position, index: int) -> str:
    variant, seat = before.variant, before.turn
    assert seat is not None
    played = cell(variant, index)
    if made := before.lines_made(seat, index):
        return _("{cell} completes {lines}.", cell=played, lines=named_lines(variant, made))
    facing = chance_in(before)
    if not facing or facing.owner == seat or index not in facing.threes:
        return _threat(before, index, _BY_ITS_CELL) or _("{cell} makes no threat.", cell=played)
    if len(facing.threes) > 1:
        # Translators: One of the opponent's threats.
        return _("{cell} can block only one threat.", cell=played)
    if new_threats(before, index) and not threes_of(before.play(index), facing.owner):
        return _threat(before, index, _BY_A_BLOCK)
    return _("{cell} is the forced block.", cell=played)


def describe_hinted_threat(before: Position, index: int) -> str:
    return _threat(before, index, _BY_A_HINT)


def new_threats(before: Position, index: int) -> Threes:
    """A three that stood already is not this move's doing, and may be a puzzle's answer."""
    seat = before.turn
    assert seat is not None
    standing = threes_of(before, seat)
    return {
        gap: new
        for gap, lines in threes_of(before.play(index), seat).items()
        if (new := tuple(line for line in lines if line not in standing.get(gap, ())))
    }


def _threat(before: Position, index: int, wording: ThreatWording) -> str:
    """The sentence for the threats that a move makes; empty if it makes none."""
    variant, threats = before.variant, new_threats(before, index)
    if not threats:
        return ""
    double, names = len(threats) > 1, {"cell": cell(variant, index)}
    if through := [line for lines in threats.values() for line in lines if index in line]:
        names["lines"] = named_lines(variant, through)
    for gap, lines in threats.items():
        if opened := [line for line in lines if index not in line]:
            names |= {"above": cell(variant, gap), "opened": named_lines(variant, opened)}
            both = wording.double_by_opening if double else wording.three_and_opening
            return _(both if through else wording.opening, **names)
    return _(wording.double if double else wording.three, **names)
