"""What a game leaves behind when it ends: its result, ratings and records."""

from typing import NamedTuple

from bot.game.outcome import Result, result_of
from bot.service.play.games import Game
from bot.service.standings.ratings import rate
from bot.store.store import Store


class GameEnded(NamedTuple):
    """A signal, also for a game that was aborted. Its ratings and totals are stored by then."""

    game: Game
    now: int


def settle(store: Store, game: Game, now: int) -> None:
    outcome = game.state.outcome
    assert outcome is not None
    store.games.finish(game.id, outcome, game.state.scores, now)
    if outcome.ranks is not None and not game.set_up:
        _count(store, game, outcome.ranks)
    else:
        store.totals.add_uncounted(game.id)
    store.publish(GameEnded(game, now))


def _count(store: Store, game: Game, ranks: tuple[int, ...]) -> None:
    state, guild_id, people = game.state, game.row.place.guild_id, game.people
    if game.rated:
        rate(store, game, people, ranks)
    # Lines that the bot scored say nothing about what a player notices.
    claimed = [line.seat for line in state.claims if game.options.has_claims]
    missed = [line.seat for line in state.missed]
    for seat, user_id in people.items():
        result = result_of(ranks, seat)
        store.totals.add_game(
            guild_id, user_id, seat, result, claimed.count(seat), missed.count(seat)
        )
        for other, other_id in people.items():
            if other != seat:
                meeting = Result.DRAW
                if ranks[seat] != ranks[other]:
                    meeting = Result.WIN if ranks[seat] < ranks[other] else Result.LOSS
                store.totals.add_meeting(guild_id, user_id, other_id, meeting)
        if result is Result.WIN and (level := level_beaten(game)):
            store.totals.add_level_beaten(user_id, game.options.variant.id, level)


def level_met(game: Game) -> int | None:
    """The level that one person plays against, with no other person in the game."""
    levels = [seat.level for seat in game.seats if seat.level]
    return min(levels) if len(levels) == len(game.seats) - 1 and not game.set_up else None


def level_beaten(game: Game) -> int | None:
    """The level that a win here proves: with no hint or undo."""
    return None if game.row.hinted or game.state.undone else level_met(game)
