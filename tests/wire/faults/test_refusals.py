"""Whatever Discord refuses about a picture or a quote, the text goes without it."""

import pytest

from tests.wire.crowd import Crowd
from tests.wire.rest import Fault


def is_board_in_text(message):
    return "```" in message.text and not message.files


async def test_with_limited_uploads_every_path_shows_text(discord, bot):
    guild = discord.add_guild(limits_uploads=True)
    typed, slashed, rules, data = (discord.add_channel(guild) for _ in range(4))
    guests = discord.add_channel(discord.add_guild(has_bot=False, limits_uploads=True))
    ann = discord.add_user("ann", installed=True)
    await bot.start()
    boards = [await discord.ask(typed, ann, "!play 1 first")]
    for channel in (slashed, guests):
        await discord.slash(channel, ann, "play", level="1", seat="first")
        boards.append(channel.posts[-1])
    for board in boards:
        assert is_board_in_text(board) and "does not accept my pictures" in board.text
        assert "Attach Files" not in board.text
    assert "line" in (await discord.ask(rules, ann, "!rules")).text
    assert "Ask me again in a direct message" in (await discord.slash(data, ann, "mydata")).text

    refused = len(discord.rest.invalid)
    for board in boards:
        await discord.tap(ann, board, "1b2")
        await discord.until(lambda board=board: board.text.count(" played ") == 2)
        assert is_board_in_text(board)
    assert len(discord.rest.invalid) == refused  # Each would count towards a ban.


async def test_a_limit_that_comes_in_mid_game_edits_the_same_boards(discord, bot):
    tapped, edited = (crowd := Crowd(discord, 2)).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()
    tapped.channel.guild.limits_uploads = True
    crowd.play_by_touch()
    for table, patience in ((tapped, 5), (edited, 0)):  # With none, the channel gets the board.
        discord.patience, board = patience, table.board
        await table.step()
        assert table.board is board and is_board_in_text(board)
    await bot.all_posted()
    assert crowd.discrepancies(bot) == []


@pytest.mark.parametrize("fault", [Fault(413, code=40005), Fault(400, code=20009)])
async def test_any_other_refusal_of_a_picture_costs_one_picture(discord, bot, fault):
    (table,) = (crowd := Crowd(discord, 1)).tables
    await bot.start()
    await crowd.open_games()
    discord.rest.faults[table.channel].append(fault)
    assert is_board_in_text(await table.step())
    assert (await table.step()).files


async def test_a_refused_quote_leaves_the_answer_and_its_picture(discord, bot):
    channel, ann = discord.add_channel(discord.add_guild()), discord.add_user("ann")
    await bot.start()
    discord.deny(channel, "read_message_history", tell=False)
    for _ in range(2):
        answer = await discord.ask(channel, ann, "!rules")
        assert answer.files and "message_reference" not in answer.body
    assert [request.code for request in discord.rest.invalid] == [160002]
