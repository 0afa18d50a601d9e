"""The coach's rows in a user's data."""

from bot.engine.coach.library import Goal, variant_for
from bot.game.clock import DAY
from bot.game.notation import cell_name
from bot.game.variants import VARIANTS
from bot.service.people.export import timestamp
from bot.service.people.own_data import Row, RowView


def _attempt(row: Row) -> Row:
    variant = variant_for(Goal(row["goal"]), VARIANTS[row["game"]])
    moves = [cell_name(variant, cell) for cell in bytes.fromhex(row["moves"])]
    shown = row | {"moves": moves, "day": _date(row["day"])}
    del shown["solution"]  # It says nothing about the user, and would spoil the puzzle.
    return shown


def _solver(row: Row) -> Row:
    until = timestamp(row["streak_until"]) if row["streak_until"] else None
    return row | {"last_day": _date(row["last_day"]), "streak_until": until}


def _solved_day(row: Row) -> Row:
    return row | {"day": _date(row["day"])}


def _date(day: int | None) -> str | None:
    return timestamp(day * DAY).partition("T")[0] if day else None


ROW_VIEWS = (
    RowView("puzzle_attempts", _attempt),
    RowView("solvers", _solver),
    RowView("daily_solvers", _solved_day),
)
