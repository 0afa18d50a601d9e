"""Which kinds of line a player sees, and which they overlook."""

from collections import Counter

from bot.engine.coach.sight import chance_in, chances_in_game
from bot.game.position import Position
from bot.game.state import OwnedLine, State
from bot.service.coach.dealing import Order
from bot.service.delivery.news import AdviceWanted
from bot.service.play.changes import GameEnded
from bot.store.coach.findings import Findings, Sight
from bot.store.store import Store

HABIT = 2
"""Missing so many lines of one kind is a habit, unless three in four of them were seen."""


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


def advise_drill(store: Store, wanted: AdviceWanted) -> None:
    """After a person's loss to a double threat, or to a kind of line that they keep missing."""
    game, end = wanted.game, wanted.game.state.position
    variant = game.options.variant
    if end.winner is None or end.players != 2 or variant.scored or game.official:
        return
    loser = game.people.get(1 - end.winner)
    if loser is None or len(end.moves) < game.state.given + 2:
        return
    chance = chance_in(Position.start(variant, 2, end.moves[:-2]))
    if chance is None or chance.owner != end.winner:
        return
    # On pegs, the second threat may be the cell above the block.
    if len(chance.threes) > 1 or end.moves[-2] in chance.threes:
        wanted.advice.append(Order(forks=True, game=variant))
        return
    kind = variant.geometry.kind(chance.lines[0])
    for sight in store.tables(Findings).overlooked(loser, game.row.place.guild_id):
        if sight.kind is kind and sight.missed >= HABIT and 4 * sight.missed > sight.chances:
            wanted.advice.append(Order.drill(kind, variant))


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
