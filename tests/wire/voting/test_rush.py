import pytest

from tests.wire.voting.rush import rush


@pytest.mark.speed(3)
async def test_no_vote_is_lost_and_the_votes_share_a_few_edits(discord, bot):
    result = await rush(discord, bot, voters=40, seconds=4)
    assert (result.lost, result.other_messages, discord.rest.invalid) == (0, [], [])
    assert result.changes <= 5
