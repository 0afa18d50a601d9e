"""Discord's REST API fails, or refuses."""

import asyncio
import math
from itertools import pairwise

import pytest

from tests.wire.crowd import Crowd
from tests.wire.rest import DROP, DROP_ANSWER, HANG, Fault
from tests.wire.watching import ending_of, leave_seconds, moves_stored, requests_to, wake


@pytest.mark.speed(6)
async def test_failed_posts_are_sent_again_once_and_in_order(discord, bot):
    faults = [
        Fault(HANG),
        Fault(503, 3),
        Fault(429, 6),
        Fault(500),
        Fault(DROP),
        Fault(DROP_ANSWER),
    ]
    hung, failing, *_, bystander = (crowd := Crowd(discord, len(faults) + 1, terms="10min")).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()
    before = len(requests_to(discord, failing))

    typed = {}
    for table, fault in zip(crowd.tables, faults, strict=False):
        discord.rest.faults[table.channel].append(fault)
        typed[table] = table.type_ahead(1 if table is failing else 3)
    await discord.until(lambda: moves_stored(bot, hung) == 5)
    await leave_seconds(bot, hung, 0, bystander)
    assert len(hung.position.moves) == 2 < len(bystander.position.moves)
    await discord.until(lambda: all(t.shown[t.game_id][2:] == typed[t] for t in typed))

    await bot.all_posted()
    assert crowd.discrepancies(bot) == []
    assert discord.rest.repeated_nonces == 1
    times = [each.at for each in requests_to(discord, failing)[before:] if each.method == "POST"]
    waits = [later - earlier for earlier, later in pairwise(times)]
    assert all(wait >= least for wait, least in zip(waits, (1.9, 3.9, 7.9), strict=True))


@pytest.mark.speed(5)
async def test_a_post_that_fails_for_a_day_is_given_up(discord, bot):
    table, other = (crowd := Crowd(discord, 2, terms="casual")).tables
    await bot.start()
    await crowd.open_games()
    discord.rest.faults[table.channel].append(Fault(503, math.inf))
    table.act()
    await discord.until(lambda: bot.query("SELECT 1 FROM posts WHERE attempts"))
    bot.write("UPDATE posts SET attempts = 288, created_at = created_at - 86400000")
    await bot.all_posted()
    await leave_seconds(bot, table, 0, other)
    assert await ending_of(bot, table) == ("aborted", "unreachable")


@pytest.mark.speed(5)
async def test_a_failed_answer_is_sent_again(discord, bot):
    (table,) = Crowd(discord, 1).tables
    await bot.start()
    discord.rest.faults[table.channel].append(Fault(DROP_ANSWER))
    await discord.ask(table.channel, table.players[0], "!help")
    await discord.until(lambda: discord.rest.repeated_nonces)
    discord.rest.faults[table.channel].append(Fault(503))
    assert "no game" in (await discord.ask(table.channel, table.players[0], "!board")).text
    assert len(table.channel.posts) == 2


async def test_a_board_goes_to_the_channel_if_its_interaction_has_expired(discord, bot):
    (table,) = (crowd := Crowd(discord, 1)).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()  # Or the move might be shown by an edit of the last board.
    discord.patience = 0
    cell = min({"1a1", "1b1", "1c1"}.difference(table.shown[table.game_id]))
    never = asyncio.create_task(discord.slash(table.channel, table.players[0], "move", cell=cell))
    await discord.until(lambda: cell in table.shown[table.game_id])
    never.cancel()
    await bot.all_posted()
    assert crowd.discrepancies(bot) == []
    assert [request.status for request in discord.rest.requests].count(404) == 1


async def test_missing_permissions(discord, bot):
    crowd = Crowd(discord, 7, terms="10min casual")
    files, panels, history, mute, mute_unseen, blind, other = crowd.tables
    await bot.start()
    await crowd.open_games()

    discord.deny(files.channel, "attach_files")
    first, second = await files.step(), await files.step()
    assert "Attach Files" in first.text and "Attach Files" in second.text
    assert "```" in second.text and not second.files
    first, second = [await discord.ask(files.channel, user, "!puzzle") for user in files.players]
    assert "Attach Files" in first.text and "Attach Files" not in second.text

    discord.deny(panels.channel, "embed_links")
    first, second = [await discord.ask(panels.channel, user, "!top") for user in panels.players]
    assert "Embed Links" in first.text and "Embed Links" not in second.text

    discord.deny(history.channel, "read_message_history")
    assert (await discord.ask(history.channel, history.players[0], "!board")).files

    discord.deny(mute.channel, "send_messages")
    discord.deny(mute_unseen.channel, "send_messages", tell=False)
    discord.deny(blind.channel, "view_channel")
    for table in (mute, mute_unseen):
        table.act()
        await discord.until(lambda table=table: moves_stored(bot, table) == 3)
    await bot.all_posted()
    for table in (mute, mute_unseen, blind):
        await leave_seconds(bot, table, 0, other)
        if table is blind:  # A hidden channel is given an hour.
            bot.write(
                "UPDATE running SET paused_at = paused_at - 3600000, due_at = 0"
                f" WHERE game_id = {blind.game_id}"
            )
            await wake(other)
        assert await ending_of(bot, table) == ("aborted", "unreachable")
    await bot.all_posted()
    refused = [request for request in discord.rest.requests if request.status == 403]
    # The move and the end, each with its picture and then without.
    assert refused == requests_to(discord, mute_unseen)[-4:]


async def test_what_is_deleted_frees_its_players(discord, bot):
    crowd = Crowd(discord, 5, terms="10min casual")
    deleted, unseen, while_down, absent, other = crowd.tables
    (evicted,) = (elsewhere := Crowd(discord, 1, seed=9, terms="casual")).tables
    threaded, thread_unseen = (threads := Crowd(discord, 2, seed=9, terms="casual")).tables
    for table in threads.tables:
        threads.move_to(table, discord.add_channel(table.channel.guild, table.channel))
    await bot.start()
    for each in (crowd, elsewhere, threads):
        await each.open_games()
    await bot.all_posted()

    discord.delete_message(other.channel.posts[-1])
    assert (await other.step()).files

    discord.delete_channel(deleted.channel)
    discord.delete_channel(threaded.channel)
    discord.remove_bot(evicted.channel.guild)
    for table in (unseen, thread_unseen):
        discord.delete_channel(table.channel, tell=False)
        table.act()
    for table in (deleted, threaded, evicted, unseen, thread_unseen):
        assert await ending_of(bot, table) == ("aborted", "unreachable")

    # No event tells of a member who has left: the clock catches them.
    await leave_seconds(bot, absent, 0, other)
    assert await ending_of(bot, absent) == ("finished", "last_left")

    await bot.all_posted()
    await bot.kill()
    discord.delete_channel(while_down.channel)
    await bot.start()
    assert await ending_of(bot, while_down) == ("aborted", "unreachable")
    await wake(other)
    # Once for the deleted board, and once for each channel that went unseen.
    assert [r.status for r in discord.rest.requests if r.status >= 400] == [404] * 3
    assert {user for (user,) in bot.query("SELECT user_id FROM playing")} == {
        player.id for player in other.players
    }
