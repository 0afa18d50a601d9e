"""For a longer search: `QUBIC_SEEDS=50 pytest tests/random_use`."""

import os
import random
import secrets

import pytest

from bot.engine.pool import EnginePool
from bot.service.play.openings import LOTS
from tests.random_use import (  # noqa: F401
    checks,
    crowd,
    escapes,
    fair_play,
    features,
    home,
    lobby,
    matches,
    pads,
    slow_games,
    steps,
)
from tests.random_use.evening import Evening

SEEDS, STEPS = int(os.environ.get("QUBIC_SEEDS", "1")), 150


@pytest.mark.config("limits.commands_per_minute = 10000")
@pytest.mark.parametrize("seed", range(SEEDS))
async def test_totals_ratings_and_posts_agree_with_the_games(club, monkeypatch, seed):
    bots_own, choose = random.Random(seed), EnginePool.choose
    for module, name, seeded in (
        (secrets, "choice", bots_own.choice),
        (secrets, "randbits", bots_own.getrandbits),
        (random, "sample", bots_own.sample),
        (EnginePool, "choose", lambda pool, position, _, seed: choose(pool, position, 1, seed)),
    ):
        monkeypatch.setattr(module, name, seeded)
    LOTS.seed(seed)
    evening = Evening(club, seed)
    try:
        await evening.run(STEPS)
    finally:
        print(*evening.log[-40:], sep="\n")
    assert len(evening.finished) >= 2, "too little happened to prove anything"
