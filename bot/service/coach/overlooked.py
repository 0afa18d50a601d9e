"""Which kinds of line a player sees, and which they overlook."""

from collections import Counter

from bot.engine.coach.sight import chances_in_game
from bot.game.position import Position
from bot.game.state import OwnedLine, State
from bot.service.play.settle import GameEnded
from bot.store.coach.findings import Findings, Sight
from bot.store.store import Store


def positions_of(state: State) -> list[Position]:
    """The one before each move that stands, then the last."""
    return [each.position for each in state.history()]


def count_sight(store: Store, ended: GameEnded) -> None:
    game, people = ended.game, ended.game.people
    if game.state.outcome is None or game.state.outcome.ranks is None or game.set_up:
        return
    kind_of, noticed = game.options.variant.geometry.kind, _noticed(game.state)
    chances = Counter((seat, kind_of(line)) for seat, line in noticed if seat in people)
    missed = Counter((seat, kind_of(line)) for (seat, line), seen in noticed.items() if not seen)
    for (seat, kind), count in chances.items():
        sight = Sight(kind, count, missed[seat, kind])
        store.tables(Findings).add_sight(game.row.place.guild_id, people[seat], sight)


def _noticed(state: State) -> dict[OwnedLine, bool]:
    """For each line that a seat had to act on, whether it did at the first chance."""
    if state.options.variant.scored:
        claims = state.claims if state.options.has_claims else ()
        return dict.fromkeys(claims, True) | dict.fromkeys(state.missed, False)
    positions = positions_of(state)
    noticed: dict[OwnedLine, bool] = {}
    for move, chance, cell in chances_in_game(positions):
        if move < state.given:
            continue
        seat = positions[move].turn
        assert seat is not None
        # Whoever blocks one of two threats has not overlooked the other.
        for line in chance.threes.get(cell, chance.lines):
            noticed.setdefault(OwnedLine(seat, line), cell in chance.threes)
    return noticed
