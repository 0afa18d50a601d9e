"""Ratings: openskill's Bradley-Terry model, which handles three players and ties."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from openskill.models import BradleyTerryFull

from bot.game.claims import second_player_mirrored
from bot.game.clock import DAY, MINUTE, SECOND, TimeControl
from bot.game.outcome import result_of
from bot.service.play.games import Game
from bot.store.standings.ratings import Ladder, Rating
from bot.store.standings.totals import WinsDrawsLosses
from bot.store.store import Store

GAMES_TO_ESTABLISH = 5
OPPONENTS_TO_ESTABLISH = 3
OPPONENTS_TO_ESTABLISH_IN_WORLD = 6
"""There an account costs nothing, and no moderator knows who is behind it."""
WORLD_CLOCKS = (
    TimeControl(3 * MINUTE, 2 * SECOND),
    TimeControl(5 * MINUTE, 3 * SECOND),
    TimeControl(10 * MINUTE, 5 * SECOND),
    TimeControl(DAY),
)
"""The only ones rated in the world: on a clock of one's own, one would pick the opponent."""
REPEATS_COUNT_FOR = 30 * DAY
START_POINTS = 1500
# Makes a newcomer's uncertainty about 330 points, close to what chess sites start with.
POINTS_PER_MU = 40
# Or a second account, erased after each game, would be a fresh 1500 to beat for ever.
CEILING_AGAINST_PROVISIONAL = 1800
NOBODY = 0

_MODEL = BradleyTerryFull()


def points(mu: float) -> int:
    return round(START_POINTS + (mu - _MODEL.mu) * POINTS_PER_MU)


def mu_of(rating_points: int) -> float:
    return _MODEL.mu + (rating_points - START_POINTS) / POINTS_PER_MU


def ladder_of(game: Game) -> Ladder:
    return Ladder(game.row.place.guild_id, game.options.variant.id)


def rate(store: Store, game: Game, people: Mapping[int, int], ranks: Sequence[int]) -> None:
    """Saves the new ratings of `people` (user ids by seat). The erased count as newcomers."""
    ladder = ladder_of(game)
    before = [
        store.ratings.get(ladder, user_id) or Rating(user_id, _MODEL.mu, _MODEL.sigma)
        for user_id in (people.get(seat, NOBODY) for seat in range(len(ranks)))
    ]
    teams = _MODEL.rate(
        [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before],
        ranks=list(map(float, ranks)),
    )
    skills = [(player.mu, player.sigma) for (player,) in teams]
    if second_player_mirrored(game.state.position) and skills[1][0] > before[1].mu:
        skills = [(rating.mu, rating.sigma) for rating in before]
    weight = _weight(store, game)
    needed = OPPONENTS_TO_ESTABLISH_IN_WORLD if game.row.is_world else OPPONENTS_TO_ESTABLISH
    for seat in people:
        old, (mu, sigma) = before[seat], skills[seat]
        if weight < 1:
            mu, sigma = old.mu + weight * (mu - old.mu), old.sigma + weight * (sigma - old.sigma)
        if not any(other.established for other in before if other is not old):
            mu = min(mu, max(old.mu, mu_of(CEILING_AGAINST_PROVISIONAL)))
        won, drew, lost = WinsDrawsLosses.of(result_of(ranks, seat))
        new = Rating(old.user_id, mu, sigma, old.wins + won, old.draws + drew, old.losses + lost)
        others = set(people.values()) - {old.user_id}
        established = old.established or (
            store.ratings.meet(ladder, old.user_id, others) >= needed
            and new.games >= GAMES_TO_ESTABLISH
        )
        store.ratings.save(ladder, game.id, old, new._replace(established=established))


def _weight(store: Store, game: Game) -> float:
    """In the world, a result counts half for each time that the same two have lately had it."""
    if not game.row.is_world:
        return 1
    since = game.row.started_at - REPEATS_COUNT_FOR
    repeats = (
        store.ratings.times_repeated(ladder_of(game), game.id, user_id, other_id, since)
        for user_id, other_id in permutations(game.people.values(), 2)
    )
    return 0.5 ** max(repeats, default=0)
