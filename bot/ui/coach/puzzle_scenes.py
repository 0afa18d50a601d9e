"""A puzzle's board and its sides."""

from dataclasses import replace

from babel.dates import format_skeleton

from bot.engine.coach.library import Goal, Puzzle
from bot.game.position import Position
from bot.service.coach.days import Tier, as_date
from bot.service.coach.solving import Progress
from bot.ui.coach import sequences
from bot.ui.labels import labels
from bot.ui.language import _, locale, ngettext
from bot.ui.scenes import marks_of, position_scene
from renderers import Player, Scene, View, seat_symbol
from renderers.naming import seat_name


def date_of(day: int) -> str:
    return format_skeleton("MMMMd", as_date(day), locale=locale())


def own_seat(puzzle: Puzzle) -> int:
    return (len(puzzle.moves) - (puzzle.goal is Goal.SPOT)) % 2


def symbols(puzzle: Puzzle) -> list[str]:
    return [seat_symbol(marks_of(puzzle.variant, 2), seat) for seat in range(2)]


def side(puzzle: Puzzle, seat: int) -> str:
    name = seat_name(marks_of(puzzle.variant, 2), seat, labels())
    return name if puzzle.goal is Goal.SPOT else f"{symbols(puzzle)[seat]} {name}"


def caption_of(puzzle: Puzzle, moves_left: int) -> str:
    if puzzle.goal is Goal.DEFEND:
        return _("Find the only defence")
    if puzzle.goal is Goal.SPOT:
        return _("Find the line")
    # Translators: A puzzle's task. {count} is a number of moves.
    return ngettext("Win in {count} move", "Win in {count} moves", moves_left)


def frame_of(puzzle: Puzzle, day: int | None) -> Scene:
    players = tuple(Player(_("You") if n == own_seat(puzzle) else _("Opponent")) for n in range(2))
    title = _("Puzzle") if day is None else _("Daily puzzle · {date}", date=date_of(day))
    return replace(position_scene(puzzle.position), title=title, players=players)


def board_scene(frame: Scene, position: Position, caption: str) -> Scene:
    scene = sequences.framed(frame, position, caption)
    turn = None if position.variant.scored else position.turn
    landings = position_scene(position).landings
    return replace(scene, turn=turn, last_moves=position.moves[-1:], landings=landings)


def gentle_view(puzzle: Puzzle, preferred: str) -> View:
    """For a newcomer's win: the tower, if only that shows its lines straight."""
    solved = sequences.sequence_scene(frame_of(puzzle, None), puzzle.position, puzzle.solution, "")
    return sequences.clearest_view(puzzle.variant, solved, preferred)


def current_scene(progress: Progress) -> Scene:
    puzzle = progress.puzzle
    frame = frame_of(puzzle, progress.attempt.day)
    scene = board_scene(frame, progress.position, caption_of(puzzle, progress.moves_left))
    # The ring on the last move would only draw a newcomer's eye away.
    return replace(scene, last_moves=()) if progress.attempt.deck == Tier.EASY else scene
