"""Forced sequences, in words and pictures."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from bot.engine.coach.findings import Moves
from bot.engine.coach.sight import Threes, chance_in, threes_of
from bot.game.geometry import PLANE, Line, LineKind
from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.variants import Variant
from bot.ui.scenes import position_scene
from bot.ui.words import named_lines
from renderers import LineStyle, Scene, Stroke, View

KIND_MEANINGS = {
    LineKind.ROW: "runs from left to right within one plane",
    LineKind.COLUMN: "runs from top to bottom within one plane",
    LineKind.PLANE_DIAGONAL: "runs from corner to corner within one plane",
    LineKind.PILLAR: "is the same cell in every plane",
    LineKind.STAIRCASE: "takes one step along a row or a column with each plane",
    LineKind.SPACE_DIAGONAL: "joins opposite corners of the cube, through every plane",
}
TOLD_IN_FULL = 5
"""Of a longer sequence, only the end is told and drawn: more lines make a tangle."""


def cell(variant: Variant, index: int) -> str:
    return f"**{cell_name(variant, index)}**"


def meaning(variant: Variant, line: Line) -> str:
    """Small print on its kind. In four dimensions a line's name says it all."""
    if variant.dimensions > 3:
        return ""
    kind = variant.geometry.kind(line)
    return f"-# A {kind} {KIND_MEANINGS[kind]}."


def positions_along(position: Position, sequence: Moves) -> list[Position]:
    return list(accumulate(sequence, Position.play, initial=position))


def framed(frame: Scene, position: Position, caption: str) -> Scene:
    """A position under another scene's title and players."""
    scene = position_scene(position)
    return replace(scene, title=frame.title, players=frame.players, caption=caption, landings=())


def sequence_scene(
    frame: Scene, position: Position, sequence: Moves, caption: str, last_threat_only: bool = False
) -> Scene:
    """Numbered counters, the first mover's threats and, as the last stroke, any winning line."""
    end, attacker = positions_along(position, sequence)[-1], position.turn
    assert attacker is not None
    styles = dict[Line, tuple[LineStyle, int]]()
    attacks = threats_along(position, sequence)
    for lines in attacks[-1:] if last_threat_only or len(sequence) > TOLD_IN_FULL else attacks:
        styles |= dict.fromkeys(lines, (LineStyle.THREAT, attacker))
    if end.winner is not None:
        for line in end.lines_made(end.winner, sequence[-1]):
            styles.pop(line, None)
            styles[line] = LineStyle.WIN, end.winner
    return replace(
        framed(frame, end, caption),
        last_moves=(),
        numbers=tuple((index, number) for number, index in enumerate(sequence, 1)),
        strokes=tuple(Stroke(line, *style) for line, style in styles.items()),
    )


def clearest_view(variant: Variant, scene: Scene, preferred: str) -> View:
    """A line through the planes is straight only in the tower. 3T's grid has one of its own."""
    view = View(preferred)
    crosses = any(PLANE in variant.geometry.axes(stroke.cells) for stroke in scene.strokes)
    return View.TOWER if crosses and view in (View.GRID, View.ROW) and not variant.scored else view


def told(position: Position, sequence: Moves, names: Sequence[str]) -> list[str]:
    """A line for each move, numbered like the counters."""
    along = positions_along(position, sequence)
    return [
        f"`{number}` {names[before.turn or 0]} {deed(before, index)}."
        for number, (before, index) in enumerate(zip(along, sequence, strict=False), 1)
    ]


def told_briefly(position: Position, sequence: Moves, names: Sequence[str]) -> list[str]:
    lines = told(position, sequence, names)
    if len(lines) <= TOLD_IN_FULL:
        return lines
    first, ending = position.turn or 0, 2 + len(sequence) % 2
    opening = (
        f"`{number}` {names[(first + number - 1) % 2]} {cell_name(position.variant, index)}"
        for number, index in enumerate(sequence[:-ending], 1)
    )
    return [" · ".join(opening), *lines[-ending:]]


def deed(before: Position, index: int) -> str:
    """What a move does, to follow its player's name."""
    variant, seat = before.variant, before.turn
    assert seat is not None
    where = cell(variant, index)
    if made := before.lines_made(seat, index):
        return f"{where} completes {named_lines(variant, made)}"
    after, facing = before.play(index), chance_in(before)
    makes = threat_made(before, index)
    if facing and facing.owner != seat and index in facing.threes:
        if len(facing.threes) > 1:
            return f"{where} can block only one"
        is_in_time = makes and not threes_of(after, facing.owner)
        return f"{where} is the forced block" + (f", and {makes}" if is_in_time else "")
    return f"{where} {makes or 'makes no threat'}"


def threat_made(before: Position, index: int) -> str:
    """On pegs, a move can threaten a line that it is not on, by making the cell above playable."""
    variant, threats, parts = before.variant, _new_threats(before, index), []
    if through := [line for lines in threats.values() for line in lines if index in line]:
        parts.append(f"makes three in {named_lines(variant, through)}")
    for gap, lines in threats.items():
        if opened := [line for line in lines if index not in line]:
            named = named_lines(variant, opened)
            parts.append(f"makes {cell(variant, gap)} playable, threatening to complete {named}")
    return ", and ".join(parts) + ": a double threat" * (len(threats) > 1)


def threats_along(position: Position, sequence: Moves) -> list[tuple[Line, ...]]:
    """The lines that each move of the first mover threatens, short of a winning move."""
    moves = zip(positions_along(position, sequence)[::2], sequence[::2], strict=False)
    return [
        tuple(line for lines in _new_threats(before, index).values() for line in lines)
        for before, index in moves
        if before.play(index).winner is None
    ]


def _new_threats(before: Position, index: int) -> Threes:
    """A three that stood already is not this move's doing, and may be a puzzle's answer."""
    seat = before.turn
    assert seat is not None
    standing = threes_of(before, seat)
    return {
        gap: new
        for gap, lines in threes_of(before.play(index), seat).items()
        if (new := tuple(line for line in lines if line not in standing.get(gap, ())))
    }
