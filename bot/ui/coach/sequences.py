"""Forced sequences, in words and pictures."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from bot.engine.coach.findings import Moves
from bot.game.geometry import Line
from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.variants import Variant
from bot.ui.coach.moves import describe_move, new_threats
from bot.ui.scenes import position_scene
from renderers import LineStyle, Scene, Stroke, View

TOLD_IN_FULL = 5
"""Of a longer sequence, only the end is told and drawn: more lines make a tangle."""


def positions_along(position: Position, sequence: Moves) -> list[Position]:
    return list(accumulate(sequence, Position.play, initial=position))


def framed(frame: Scene, position: Position, caption: str) -> Scene:
    """A position under another scene's title and players."""
    scene = position_scene(position)
    return replace(scene, title=frame.title, players=frame.players, caption=caption, landings=())


def sequence_scene(
    frame: Scene,
    position: Position,
    sequence: Moves,
    caption: str,
    last_threat_only: bool = False,
    first: int = 1,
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
        numbers=tuple((index, number) for number, index in enumerate(sequence, first)),
        strokes=tuple(Stroke(line, *style) for line, style in styles.items()),
    )


def clearest_view(variant: Variant, scene: Scene, preferred: str) -> View:
    """A line through the planes is straight only in the tower. 3T's grid has one of its own."""
    view = View(preferred)
    climbs = variant.geometry.any_climbs(stroke.cells for stroke in scene.strokes)
    return View.TOWER if climbs and view in (View.GRID, View.ROW) and not variant.scored else view


def told(position: Position, sequence: Moves, names: Sequence[str], first: int = 1) -> list[str]:
    """A line for each move, numbered like the counters."""
    along = positions_along(position, sequence)
    return [
        f"`{number}` {names[before.turn or 0]} {describe_move(before, index)}"
        for number, (before, index) in enumerate(zip(along, sequence, strict=False), first)
    ]


def told_briefly(
    position: Position, sequence: Moves, names: Sequence[str], first: int = 1
) -> list[str]:
    lines = told(position, sequence, names, first)
    if len(lines) <= TOLD_IN_FULL:
        return lines
    seat, ending = position.turn or 0, 2 + len(sequence) % 2
    opening = (
        f"`{first + step}` {names[(seat + step) % 2]} {cell_name(position.variant, index)}"
        for step, index in enumerate(sequence[:-ending])
    )
    return [" · ".join(opening), *lines[-ending:]]


def threats_along(position: Position, sequence: Moves) -> list[tuple[Line, ...]]:
    """The lines that each move of the first mover threatens, short of a winning move."""
    moves = zip(positions_along(position, sequence)[::2], sequence[::2], strict=False)
    return [
        tuple(line for lines in new_threats(before, index).values() for line in lines)
        for before, index in moves
        if before.play(index).winner is None
    ]
