import pytest

from tests.wire.process import wired


@pytest.fixture
async def wire(tmp_path):
    async with wired(tmp_path) as (discord, bot):
        yield discord, bot
    print(bot.log)  # Shown if the test has failed.
    assert not bot.errors


@pytest.fixture
def discord(wire):
    return wire[0]


@pytest.fixture
def bot(wire):
    return wire[1]
