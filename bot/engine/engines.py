"""What plays each variant. A variant that has no row here has no computer player."""

from dataclasses import dataclass, replace

from bot.engine.levels import LEVELS, Level
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D, Variant


@dataclass(frozen=True, slots=True)
class Engine:
    for_two: str
    """The module that plays the top level, with `best_move` and `warm_up`."""
    proven_seats: tuple[int, ...]
    """Where the top level of two has a proof to follow, so that no lower one may stand in."""
    unevenness: float
    """How much a tenth's form varies between games. The less luck a game has, the more it needs."""
    among_three: dict[int, Level]
    """The levels that play otherwise against two rivals, who spoil most plans."""
    for_three: str = "bot.engine.playouts.player"


_SELFISH = replace(LEVELS[3], caution=0)
_GLANCE = replace(LEVELS[4], depth=1, chain=1)
_ROUND = replace(LEVELS[5], depth=3)
_HANGING_THREES = (0, 12, 4, 1.25, 0.25)

ENGINES = {
    QUBIC: Engine(
        for_two="bot.engine.qubic.player",
        proven_seats=(0,),
        unevenness=1.1,
        among_three={
            3: _SELFISH,
            4: replace(_GLANCE, forks=True, caution=0),
            5: replace(LEVELS[5], depth=1, forks=True),
            6: replace(LEVELS[6], forks=True, caution=2),
        },
    ),
    SCORE_FOUR: Engine(
        for_two="bot.engine.scorefour.player",
        proven_seats=(),
        unevenness=0.8,
        among_three={
            3: _SELFISH,
            4: replace(_GLANCE, worth=_HANGING_THREES),
            5: replace(_ROUND, worth=_HANGING_THREES),
            6: replace(LEVELS[6], worth=_HANGING_THREES),
        },
    ),
    THREE_T: Engine(
        for_two="bot.engine.three_t.player",
        proven_seats=(0, 1),
        unevenness=1.1,
        among_three={3: _SELFISH, 4: _GLANCE, 5: replace(_ROUND, caution=0.5)},
    ),
    THREE_T_4D: Engine(
        for_two="bot.engine.three_t.player",
        proven_seats=(1,),
        unevenness=3,
        among_three={
            3: replace(LEVELS[3], worth=(16, 5, 0, 0, 0)),
            4: _GLANCE,
            5: replace(_ROUND, caution=0.5),
        },
    ),
}
SPECIALISTS = {name for engine in ENGINES.values() for name in (engine.for_two, engine.for_three)}


def level_in(position: Position, number: int) -> Level:
    """How a whole level plays here. Once one of three has dropped out, it plays as for two."""
    engine = ENGINES[position.variant]
    if len(position.active_seats) == 2:
        return LEVELS[number]
    return engine.among_three.get(number, LEVELS[number])


def specialist(variant: Variant, players: int) -> str:
    """The module that plays the top level of a game."""
    return ENGINES[variant].for_two if players == 2 else ENGINES[variant].for_three


def has_proof(position: Position) -> bool:
    """Whether the top level, if it is to move, has a proved result to keep."""
    return position.players == 2 and position.turn in ENGINES[position.variant].proven_seats
