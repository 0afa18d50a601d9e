"""Nobody loses time for a turn that they could not see or could not answer."""

import asyncio
import shutil

import pytest

from bot.cli import main
from tests.wire.clock import clock
from tests.wire.crowd import Crowd
from tests.wire.rest import DROP_ANSWER, Fault
from tests.wire.watching import ending_of, leave_seconds, moves_stored


def is_paused(bot, table):
    sql = "SELECT paused_at IS NOT NULL FROM running WHERE game_id = ?"
    return bot.query(sql, table.game_id) == [(1,)]


@pytest.mark.speed(5)
async def test_a_locked_thread_and_an_unavailable_server_stop_the_clock(discord, bot):
    locked, other = (crowd := Crowd(discord, 2, terms="5min casual")).tables
    (cut_off,) = (elsewhere := Crowd(discord, 1, seed=9, terms="5min")).tables
    crowd.move_to(locked, discord.add_thread(locked.channel))
    await bot.start()
    for each in (crowd, elsewhere):
        await each.open_games()
    await bot.all_posted()
    boards = {table: table.board for table in (locked, cut_off)}
    for table in boards:
        await leave_seconds(bot, table, 6, other)
    discord.change_thread(locked.channel, locked=True)
    discord.make_unavailable(cut_off.channel.guild)
    await clock.sleep(8)
    assert is_paused(bot, locked) and is_paused(bot, cut_off)

    discord.change_thread(locked.channel, locked=False)
    discord.make_available(cut_off.channel.guild)
    for table, old in boards.items():
        await discord.until(lambda old=old: old.deleted)
        assert table.board.pinged == {table.players[0].id}
        assert "played" in (await table.step()).text
    await bot.all_posted()
    assert bot.query("SELECT 1 FROM events WHERE kind = 'timeout'") == []


async def test_after_a_restore_the_board_is_shown_before_the_clock_runs(discord, bot, tmp_path):
    (table,) = (crowd := Crowd(discord, 1, terms="5min")).tables
    await bot.start()
    await crowd.open_games()
    await bot.stop()
    backup = shutil.copy(bot.database_path, tmp_path / "backup.db")
    assert main(["restore", str(backup), "--config", str(bot.config_path)]) == 0
    old = table.board
    discord.rest.faults[table.channel].append(fault := Fault(429, 10**6, retry_after=0.1))
    await bot.start()
    await discord.until(lambda: fault.times < 10**6)
    assert is_paused(bot, table)
    fault.times = 0
    await discord.until(lambda: old.deleted and not is_paused(bot, table))
    assert table.board.pinged == {table.players[0].id}


@pytest.mark.parametrize("others_in_flight", [0, 1])
async def test_a_board_counts_as_posted_when_it_appears(
    discord, bot, monkeypatch, others_in_flight
):
    """Once a channel's five messages are sent or on their way, discord.py sleeps inside `send`."""
    monkeypatch.setattr("tests.wire.rest.CHANNEL_RATE", (5, 600.0))
    (table,) = (crowd := Crowd(discord, 1, terms="3+2")).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()  # Or deleting the last board would count too.
    discord.rest.enforces_rates = True
    for _ in range(4 - others_in_flight):
        await table.step()
    if others_in_flight:
        discord.rest.faults[table.channel].append(fault := Fault("hang"))
        table.type(table.players[0], "!help")
        await discord.until(lambda: not fault.times)
    await table.step()
    await discord.until(lambda: not is_paused(bot, table), seconds=8)
    # Or a kill would leave a board that the bot does not know of.
    await discord.until(lambda: len(table.boards_of(table.game_id)) == 1, seconds=8)


@pytest.mark.speed(5)
async def test_a_delayed_thread_holds_up_no_game(discord, bot):
    first, second = (crowd := Crowd(discord, 2, terms="thread")).tables
    channel, challenges = first.channel, {}
    discord.rest.thread_faults[channel].append(fault := Fault(429, retry_after=219))
    await bot.start()
    for table in crowd.tables:
        text = table.next_command()[1]
        challenges[table] = await discord.ask(channel, table.players[0], text)
    for game_id, table in enumerate((first, second), 1):
        discord.type(channel, table.players[1], "!accept")
        await discord.until(lambda game_id=game_id: first.boards_of(game_id), seconds=20)
    assert fault.times == 0


async def test_a_refused_edit_becomes_a_new_post(discord, bot):
    (table,) = (crowd := Crowd(discord, 1, level=1, terms="")).tables
    await bot.start()
    await crowd.play(1)
    old = table.board
    discord.patience = 0  # So that the tap's own answer cannot carry the board.
    discord.rest.faults[table.channel].append(Fault(400, code=30046))
    discord.begin_tap(table.players[0], old, "1b2")
    await discord.until(lambda: old.deleted)
    await bot.all_posted()
    assert crowd.discrepancies(bot) == [] and len(table.position.moves) == 2


async def test_a_kill_between_posting_and_deleting_leaves_no_stray(discord, bot):
    (table,) = (crowd := Crowd(discord, 1)).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()
    discord.rest.delete_faults[table.channel].append(fault := Fault("hang"))
    await table.step()
    await discord.until(lambda: not fault.times)
    await bot.kill()
    assert len(table.boards_of(table.game_id)) == 2
    await bot.start()
    await bot.all_posted()
    assert crowd.discrepancies(bot) == []


async def test_a_kill_after_a_scrolled_board_came_down_leaves_no_stray(discord, bot):
    (table,) = (crowd := Crowd(discord, 1)).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()
    for _ in range(5):
        table.type(table.players[0], "nice weather")
    discord.rest.faults[table.channel].append(Fault(DROP_ANSWER, 10**6))
    crowd.play_by_touch()
    await table.step()
    await bot.kill()
    discord.rest.faults.clear()
    await bot.start()
    await bot.all_posted()
    assert crowd.discrepancies(bot) == []


@pytest.mark.speed(2)
async def test_a_board_whose_answer_was_lost_shows_the_move_made_on_it(discord, bot):
    """Discord answers the second try with the first one's message, which is a move behind."""
    (table,) = (crowd := Crowd(discord, 1)).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()
    discord.rest.faults[table.channel].append(Fault(DROP_ANSWER))
    await table.step()
    await discord.until(lambda: bot.query("SELECT 1 FROM posts WHERE attempts"))
    table.act()
    await discord.until(lambda: moves_stored(bot, table) == 4)
    await bot.all_posted()
    assert crowd.discrepancies(bot) == []


async def test_a_slow_upload_does_not_miss_the_three_seconds(discord, bot):
    (table,) = (crowd := Crowd(discord, 1)).tables
    await bot.start()
    await crowd.open_games()
    discord.patience, discord.rest.upload_seconds = 0.3, 1
    old = table.board
    discord.begin_slash(table.channel, table.players[0], "board")
    rules = discord.begin_slash(table.channel, table.players[1], "rules")
    await discord.until(lambda: old.deleted and rules.answers and rules.answers[-1].files)
    assert len(table.boards_of(table.game_id)) == 1


@pytest.mark.speed(4)
async def test_a_server_that_left_during_a_lost_session_is_noticed(discord, bot):
    (table,) = (crowd := Crowd(discord, 1, terms="casual")).tables
    discord.add_guild()
    await bot.start()
    await crowd.open_games()
    discord.gateway.forget_session()
    discord.remove_bot(table.channel.guild)
    assert await ending_of(bot, table) == ("aborted", "unreachable")


async def test_a_moderator_ends_a_game_in_a_channel_that_the_bot_cannot_see(discord, bot):
    hidden, other = (crowd := Crowd(discord, 2)).tables
    moderator, passer_by = discord.add_user("moderator"), discord.add_user("passer-by")
    discord.add_role(other.channel.guild, "staff", "manage_messages", holders=[moderator])
    await bot.start()
    await crowd.open_games()
    discord.deny(hidden.channel, "view_channel")
    command = f"!end {hidden.game_id}"
    assert "Manage Messages" in (await discord.ask(other.channel, passer_by, command)).text
    await discord.ask(other.channel, moderator, command)
    assert (await asyncio.wait_for(ending_of(bot, hidden), 10))[0] == "aborted"


async def test_no_game_starts_in_a_private_thread_that_the_bot_is_not_in(discord, bot):
    parent, user = discord.add_channel(discord.add_guild()), discord.add_user("ann")
    await bot.start()
    thread = discord.add_thread(parent, private=True)
    assert "Mention me" in (await discord.slash(thread, user, "play")).text
    assert bot.query("SELECT 1 FROM games") == []
    await discord.ask(thread, user, f"{discord.me.mention} help")
    await discord.slash(thread, user, "play")
    assert bot.query("SELECT count(*) FROM games") == [(1,)]


async def test_a_stray_is_found_below_a_long_chat(discord, bot):
    (table,) = (crowd := Crowd(discord, 1)).tables
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()
    for _ in range(120):
        table.type(table.players[0], "nice weather")
    discord.rest.faults[table.channel].append(Fault(DROP_ANSWER, 10**6))
    await table.step()
    await bot.kill()
    discord.rest.faults.clear()
    discord.rest.nonces.clear()
    await bot.start()
    await bot.all_posted()
    assert crowd.discrepancies(bot) == []
