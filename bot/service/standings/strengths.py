"""The computer's levels: the one that a win proves, and what a player's next game is like."""

from typing import NamedTuple

from bot.game.options import Options
from bot.game.outcome import Result
from bot.game.strength import Strength
from bot.service.play.games import Game
from bot.store.people.users import Preferences
from bot.store.standings.strengths import Guide, Strengths
from bot.store.store import Store

FEW_WINS = 3
"""With so many wins a player is no newcomer, and may do without the guide."""
HIGHEST_GUIDED_LEVEL = 2
"""The highest that can be beaten with the guide."""


class NextGame(NamedTuple):
    level: float
    guide_outgrown: bool
    """It is time to offer a game without the guide."""


def strength_of(store: Store, user_id: int, options: Options) -> Strength:
    """Until a game has moved it, it is just above the highest level that they have beaten."""
    if known := store.tables(Strengths).get(user_id, options):
        return known
    beaten = store.totals.levels_beaten(user_id).get(options.variant.id)
    return Strength().after(Result.WIN, beaten) if beaten else Strength()


def choose_guide(store: Store, user_id: int, said: bool | None) -> bool:
    """Whether a new game with the computer has the guide: as it was left, and on for a newcomer."""
    strengths = store.tables(Strengths)
    known = strengths.guide(user_id)
    is_new = known is None and is_newcomer(store, user_id)
    if said is None:
        said = known.wanted if known else is_new
    if said and is_new:
        _prefer_the_tower(store, user_id)
    strengths.want_guide(user_id, said)
    return said


def _is_outgrown(guide: Guide | None) -> bool:
    return guide is not None and guide.wanted and guide.wins >= FEW_WINS


def _prefer_the_tower(store: Store, user_id: int) -> None:
    """They learn on it, so their analyses, replays and later games should look the same."""
    preferences = store.people.preferences(user_id)
    if preferences.view == Preferences().view:
        store.people.save_preferences(user_id, preferences._replace(view="tower"))


def is_newcomer(store: Store, user_id: int) -> bool:
    wins = sum(record.wins for record in store.totals.career(None, user_id).by_seat.values())
    beaten = max(store.totals.levels_beaten(user_id).values(), default=0)
    return wins < FEW_WINS and beaten <= HIGHEST_GUIDED_LEVEL


def count(store: Store, game: Game, user_id: int, result: Result) -> None:
    """Moves the strength after a game with the computer. A win by a hint or undo says nothing."""
    level, strengths = level_met(game), store.tables(Strengths)
    if level is None:
        return
    won = result is Result.WIN
    if won and game.state.guided:
        strengths.add_guided_win(user_id)
    before = strength_of(store, user_id, game.options)
    helped = won and (game.row.hinted or game.state.undone)
    strengths.add(user_id, game.options, before, before if helped else before.after(result, level))


def next_game(store: Store, game: Game) -> NextGame | None:
    """What to offer under the last board of one person's game with the computer."""
    outcome = game.state.outcome
    if not (outcome and game.row.is_solo and game.people):
        return None
    ((seat, user_id),) = game.people.items()
    won_with_guide = outcome.leaders == (seat,) and game.state.guide
    outgrown = _is_outgrown(store.tables(Strengths).guide(user_id))
    return NextGame(strength_of(store, user_id, game.options).level, won_with_guide and outgrown)


def level_met(game: Game) -> float | None:
    """The level that one person plays against, with no other person in the game."""
    levels = [seat.level for seat in game.seats if seat.level]
    return min(levels) if len(levels) == len(game.seats) - 1 and not game.set_up else None


def level_beaten(game: Game) -> float | None:
    """The level that a win here proves: with no hint or undo and, if it is high, no guide."""
    level = level_met(game)
    if level is None or game.row.hinted or game.state.undone:
        return None
    return None if game.state.guided and level > HIGHEST_GUIDED_LEVEL else level
