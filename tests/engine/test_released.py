"""The Python that the docs of release 1.0.0 showed, used as they showed it."""

import runpy

from bot.engine.pool import EnginePool
from bot.engine.qubic.board import boards_of
from bot.engine.qubic.player import warm_up
from bot.engine.qubic.threats import ThreatSearch, safe_moves, shortest_win
from bot.engine.scorefour.search import analyse
from bot.engine.scorefour.threats import shortest_threat_win
from bot.game.position import Position
from bot.game.variants import QUBIC, SCORE_FOUR

AMPLE = 60
FORK = [4, 53, 8, 39, 1, 30, 2, 59]
"""The first player wins with cell 0, and then with 3 or 12."""
PEG_FORK = [4, 11, 8, 27, 1, 14, 2, 30]


def test_the_shortest_win_in_qubic():
    own, other = boards_of(Position.start(QUBIC, 2, FORK))
    verdict = shortest_win(own, other, max_length=9, seconds=AMPLE)
    assert (verdict.win.length, verdict.win.starts) == (2, (0,))
    assert verdict.win.sequence in ((0, 3, 12), (0, 12, 3))
    assert verdict.complete and not verdict.proved_none
    too_short = shortest_win(own, other, max_length=1)
    assert too_short.win is None and too_short.proved_none
    assert ThreatSearch(nodes=10**6, seconds=AMPLE).shortest_win(own, other) == verdict


def test_the_safe_moves_in_qubic():
    defences = safe_moves(*boards_of(Position.start(QUBIC, 2, [0, 53, 1, 39, 2])), seconds=AMPLE)
    assert (defences.safe, len(defences.losing), defences.unknown) == ((3,), 58, ())


def test_the_analysis_of_score_four():
    position = Position.start(SCORE_FOUR, 2, PEG_FORK)
    assert shortest_threat_win(position) in ((0, 3, 12), (0, 12, 3))
    assert shortest_threat_win(Position.start(SCORE_FOUR)) is None
    found = analyse(position, seconds=0.2)
    assert (found.cell, found.proved_won, found.proved_lost) == (0, True, False)
    assert found.depth >= 1
    assert analyse(position.play(0), seconds=0.2).proved_lost


async def test_the_pool_and_the_warm_up():
    warm_up()
    pool = EnginePool(workers=1, idle_seconds=AMPLE)
    assert (await pool.choose(Position.start(QUBIC, 2, FORK), level=4, seed=0)).cell == 0
    await pool.close()


def test_precompile_readies_every_player(capsys):
    runpy.run_module("bot.engine.precompile", run_name="__main__")
    assert capsys.readouterr().out.count("ready") == 4
