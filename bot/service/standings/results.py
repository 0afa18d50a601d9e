"""Counting a game's result towards its players' ratings and totals."""

from bot.game.outcome import Result, result_of
from bot.service.play.changes import ResultStored
from bot.service.play.games import Game
from bot.service.standings import strengths
from bot.service.standings.ratings import rate
from bot.service.standings.strengths import level_beaten
from bot.store.store import Listener, Store


def _count_result(store: Store, stored: ResultStored) -> None:
    game, outcome = stored.game, stored.game.state.outcome
    if outcome and outcome.ranks is not None and not game.set_up:
        _count(store, game, outcome.ranks)
    else:
        store.totals.add_uncounted(game.id)


def _count(store: Store, game: Game, ranks: tuple[int, ...]) -> None:
    state, guild_id, people = game.state, game.row.place.guild_id, game.people
    if game.rated:
        rate(store, game, people, ranks)
    # Lines that the bot scored say nothing about what a player notices.
    claimed = [line.seat for line in state.claims if game.options.has_claims]
    missed = [line.seat for line in state.missed]
    for seat, user_id in people.items():
        result, turn = result_of(ranks, seat), game.order_of_play.index(seat)
        store.totals.add_game(
            guild_id, user_id, turn, result, claimed.count(seat), missed.count(seat)
        )
        for other, other_id in people.items():
            if other != seat:
                meeting = Result.DRAW
                if ranks[seat] != ranks[other]:
                    meeting = Result.WIN if ranks[seat] < ranks[other] else Result.LOSS
                store.totals.add_meeting(guild_id, user_id, other_id, meeting)
        strengths.count(store, game, user_id, result)
        if result is Result.WIN and (level := level_beaten(game)):
            store.totals.add_level_beaten(user_id, game.options.variant.id, level)


LISTENER = Listener(ResultStored, _count_result)
