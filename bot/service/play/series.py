"""How a match stands."""

from typing import NamedTuple

from bot.game.outcome import Result
from bot.service.play.games import Game
from bot.store.store import Store


class Match(NamedTuple):
    """A match as it stands in one of its games. Seats are that game's."""

    points: tuple[float, ...]
    winners: tuple[int, ...] = ()
    """Once it is decided. More than one is a draw."""
    conceded: bool = False
    """Then each of the others has a point for every game that was left."""
    goes_on: bool = True

    def result_for(self, seat: int) -> Result:
        """A seat's result, once the match is decided."""
        if seat not in self.winners:
            return Result.LOSS
        return Result.WIN if len(self.winners) == 1 else Result.DRAW


def match_of(store: Store, game: Game) -> Match | None:
    if game.options.best_of == 1:
        return None
    outcome = game.state.outcome
    won = store.games.series_points(game.row, game.id if outcome else game.id - 1)
    points = tuple(round(share, 6) for share in won)  # Thirds of a point must compare as equal.
    if outcome is None:
        return Match(points)
    if outcome.ranks is None:
        return Match(points, goes_on=False)
    left = game.options.best_of - game.row.round - 1
    best, second, *_ = sorted(points, reverse=True)
    if left and round(best - second, 3) <= left:
        leaver = store.games.conceded_by(game.id)
        if leaver is None:
            return Match(points, goes_on=store.games.has_sequel(game.row))
        points = tuple(round(own + left * (seat != leaver), 6) for seat, own in enumerate(points))
        return Match(points, _leaders(points), conceded=True, goes_on=False)
    return Match(points, _leaders(points), goes_on=False)


def _leaders(points: tuple[float, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, own in enumerate(points) if own == max(points))
