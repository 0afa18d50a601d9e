import re
from datetime import datetime

import discord
import pytest

from bot.engine.qubic.board import canonical
from bot.service import settings
from bot.service.coach import daily
from bot.service.coach.daily import daily_puzzle
from bot.service.delivery import places
from tests.chat.commands.coach.student import (
    ask,
    cells_after,
    picture_of,
    position_in,
    quiet_move,
    rating_in,
    right_moves,
    tap_cell,
    tap_solution,
    wrong_threats,
)
from tests.club import answer_of, labels_of, text_of

HOURS = 3600


async def open_daily(club, member):
    return answer_of(await member.slash(club.channel, "puzzle", task="daily"))


async def give_up(club, member):
    return await club.tap(member, await ask(club, member, "!puzzle solution"), "Yes, show it")


async def until_midnight(club, after=1):
    now = datetime.fromisoformat(club.env.backend.now_iso()).timestamp()
    await club.env.advance_time(24 * HOURS - now % (24 * HOURS) + after)


def daily_posts(club, channel=None):
    return [each for each in club.posts(channel) if each.content.startswith("🧩 **Daily puzzle, ")]


def test_no_daily_puzzle_comes_twice_in_a_year_and_the_week_gets_harder():
    monday = 20_003
    year = [daily_puzzle(day) for day in range(monday, monday + 365)]
    assert len(set(year)) == 365
    assert [puzzle.length for puzzle in year[:7]] == [2, 2, 3, 3, 4, 5, 6]


async def test_everyone_gets_the_same_puzzle_turned_their_own_way(club):
    members = [*club.players, *(club.join(f"guest{number}") for number in range(25))]
    boards = [position_in(await open_daily(club, member)).boards for member in members]
    assert len(set(boards)) == len(members)
    assert len({canonical(*each) for each in boards}) == 1
    await until_midnight(club, after=-1)
    assert position_in(await open_daily(club, club.alice)).boards == boards[0]
    await club.env.advance_time(2)
    assert canonical(*position_in(await open_daily(club, club.alice)).boards) != canonical(
        *boards[0]
    )


async def test_typed_answers_show_no_board_and_no_line(club):
    start = await ask(club, club.alice, "!puzzle daily")
    wrong = await ask(club, club.alice, f"!solve {wrong_threats(start)[0]}")
    assert "somebody else's" in text_of(await club.tap(club.bob, wrong, "Show me why"))
    why = await club.tap(club.alice, wrong, "Show me why")
    assert why.ephemeral and "In order" in picture_of(why)
    board = start
    while "Solved" not in text_of(board):
        answer = await ask(club, club.alice, f"!solve {right_moves(board)[0]}")
        board = await club.tap(club.alice, answer, "Show my board")
        assert board.ephemeral
    assert "Daily streak: 1 day" in answer.content
    await club.send(club.alice, "!puzzle daily")
    await club.send(club.bob, "!puzzle daily")
    assert (await give_up(club, club.bob)).ephemeral
    assert "given up" in await club.say(club.bob, "!puzzle daily")
    assert "board only to you" not in answer.content
    assert sum(bool(each.attachments) for each in club.posts()) == 2
    assert not any(re.search(r"(\d[a-d]\d ){3}", each.content) for each in club.posts())


async def test_a_direct_message_shows_everything(club):
    user = club.alice.user
    await user.send_dm("!puzzle daily")
    await user.send_dm(f"!solve {right_moves(user.dm_channel.last_message)[0]}")
    assert "makes three in" in user.dm_channel.last_message.content
    assert user.dm_channel.last_message.attachments


async def test_streaks(club):
    async def solve():
        return text_of(await tap_solution(club, club.alice, await open_daily(club, club.alice)))

    assert "streak: 1 day (best 1)" in await solve()
    assert "streak: 1 day (best 1)" in await solve()
    await until_midnight(club)
    await club.restart()
    puzzle = await open_daily(club, club.alice)
    await tap_cell(club, club.alice, puzzle, wrong_threats(puzzle)[0])
    solved = await solve()
    assert "streak: 2 days (best 2)" in solved and "rating" not in solved
    await until_midnight(club)
    question = await club.tap(club.alice, await open_daily(club, club.alice), "Solution")
    assert "streak ends at 2 days" in text_of(question)
    await club.tap(club.alice, question, "Yes, show it")
    assert "The solution" in text_of(await open_daily(club, club.alice))
    await until_midnight(club)
    assert "0 days (best 2)" in picture_of(await ask(club, club.alice, "!profile"))
    assert "streak: 1 day (best 2)" in await solve()


@pytest.mark.parametrize("days_late", [1, 3])
async def test_one_finished_late_leads_to_that_of_today(club, days_late):
    puzzle = await open_daily(club, club.alice)
    for _ in range(days_late):
        await until_midnight(club)
    solved = await tap_solution(club, club.alice, puzzle)
    text = text_of(solved)
    assert "Today's is ready" in text and "next daily" not in text and "0 days" not in text
    assert ("streak: 1 day" in text) == (days_late == 1)
    today = await club.tap(club.alice, solved, "Today's puzzle")
    assert position_in(today) == position_in(await open_daily(club, club.alice))


async def test_yesterdays_is_offered_before_todays_takes_its_place(club):
    for member in (club.alice, club.bob):
        puzzle = await open_daily(club, member)
        await tap_cell(club, member, puzzle, right_moves(puzzle)[0])
    await until_midnight(club)
    offer = await ask(club, club.alice, "!puzzle daily")
    assert "somebody else's" in text_of(await club.tap(club.bob, offer, "Today's puzzle"))
    solved = await tap_solution(club, club.alice, await club.tap(club.alice, offer, "Finish it"))
    today = await club.tap(club.alice, solved, "Today's puzzle")
    skipped = await club.tap(club.bob, await open_daily(club, club.bob), "Today's puzzle")
    assert canonical(*position_in(skipped).boards) == canonical(*position_in(today).boards)
    await until_midnight(club)
    assert "keep your streak of 1 day" in text_of(await open_daily(club, club.alice))


async def test_a_wrong_try_shows_no_move_of_the_solvers_but_itself(club):
    puzzle = await open_daily(club, club.alice)
    for threat in wrong_threats(puzzle)[:6]:
        why = answer_of(await club.alice.slash(club.channel, "solve", answer=threat))
        assert len(cells_after("In order", why)) == 2 and "`3`" not in why.content


async def test_one_given_up_late_leads_there_too(club):
    await club.send(club.alice, "!puzzle daily")
    await until_midnight(club)
    assert "Today's puzzle" in labels_of(await give_up(club, club.alice))


async def test_giving_up_is_confirmed_and_its_cost_is_told(club):
    puzzle = await ask(club, club.alice, "!puzzle daily")
    tapped = await club.tap(club.alice, puzzle, "Solution")
    typed = await ask(club, club.alice, "!puzzle solution")
    assert "somebody else's" in text_of(await club.tap(club.bob, typed, "Yes, show it"))
    for question in (tapped, typed):
        assert "does not count for your streak. " in text_of(question)
        assert position_in(await club.tap(club.alice, question, "Keep trying")) == position_in(
            puzzle
        )
    assert "streak: 1 day" in text_of(await tap_solution(club, club.alice, puzzle))
    assert "is over" in text_of(await club.tap(club.alice, typed, "Yes, show it"))

    await club.send(club.bob, "!puzzle daily")
    shown = text_of(await give_up(club, club.bob))
    assert "The solution" in shown and "does not count for your daily streak" in shown


async def test_the_daily_and_another_puzzle_are_open_side_by_side(club):
    practice = await ask(club, club.alice, "!puzzle 2")
    daily = await open_daily(club, club.alice)
    assert position_in(await ask(club, club.alice, "!puzzle")) == position_in(practice)
    assert "✅" in await club.say(club.alice, f"!solve {right_moves(practice)[0]}")
    assert position_in(await open_daily(club, club.alice)) == position_in(daily)


@pytest.mark.parametrize("way", ["board", "plane", "quiet move", "question"])
async def test_a_typed_move_is_for_the_puzzle_shown_last(club, way):
    daily = await ask(club, club.alice, "!puzzle daily")
    quiet = quiet_move(daily)
    message, label = {
        "board": (await ask(club, club.alice, f"!solve {quiet}"), "Show my board"),
        "plane": (daily, "1"),
        "quiet move": (await club.tap(club.alice, daily, quiet[0]), quiet),
        "question": (daily, "Solution"),
    }[way]
    await club.send(club.alice, "!puzzle 3")
    await club.tap(club.alice, message, label)
    assert "is right" in await club.say(club.alice, f"!solve {right_moves(daily)[0]}")


async def test_the_puzzle_shown_last_is_the_one_given_up(club):
    practice = await ask(club, club.alice, "!puzzle 3")
    daily = await ask(club, club.alice, "!puzzle daily")
    await club.tap(club.alice, practice, "1")
    assert rating_in(await ask(club, club.alice, "!puzzle solution"))[1] < 0
    await club.send(club.alice, "!puzzle 3")
    await club.tap(club.alice, daily, "1")
    assert "Give up the daily puzzle" in await club.say(club.alice, "!puzzle solution")


async def test_it_is_posted_once_a_day_whatever_happens(club):
    admin = club.join("admin", manage_guild=True)
    setting = f"!settings daily {club.channel.mention}"
    await club.send(admin, setting)
    (post,) = daily_posts(club)
    own = await club.tap(club.bob, post, "Solve")
    assert own.ephemeral and position_in(own) != position_in(post)
    assert canonical(*position_in(own).boards) == canonical(*position_in(post).boards)

    await club.restart()
    assert re.search(r"Next: <t:\d+00:R>", await club.say(admin, setting))
    await until_midnight(club, after=-1)
    assert len(daily_posts(club)) == 1
    await club.env.advance_time(2)
    assert len(daily_posts(club)) == 2
    await club.restart(down_for=HOURS)
    await club.restart(down_for=72 * HOURS)
    await club.env.advance_time(60)
    assert len({each.content for each in daily_posts(club)}) == len(daily_posts(club)) == 3

    assert "**Daily puzzle:** off" in await club.say(admin, "!settings daily off")
    await club.env.advance_time(48 * HOURS)
    assert len(daily_posts(club)) == 3


async def test_a_new_channel_gets_it_on_the_same_day(club):
    admin, other = club.join("admin", manage_guild=True), club.guild.create_text_channel("other")
    for channel in (club.channel, other):
        await club.send(admin, f"!settings daily {channel.mention}")
        assert len(daily_posts(club, channel)) == 1


async def test_the_same_channel_again_is_told_when_the_next_post_comes(club):
    admin = club.join("admin", manage_guild=True)
    await club.send(admin, "!settings daily here")
    await club.send(admin, "!settings daily off")
    await club.send(admin, "!settings daily here")
    assert len(daily_posts(club)) == 2
    assert "Next: <t:" in await club.say(admin, "!settings daily here")


async def test_a_post_that_fails_is_sent_after_a_restart(club):
    await club.send(
        club.join("admin", manage_guild=True), f"!settings daily {club.channel.mention}"
    )
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await until_midnight(club)
    assert len(daily_posts(club)) == 1
    await club.restart()
    await club.env.advance_time(HOURS)
    assert len(daily_posts(club)) == 2


async def test_the_setting_is_checked(club):
    admin = club.join("admin", manage_guild=True)
    foreign = club.env.create_guild().create_text_channel("foreign")
    silence = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    locked = club.guild.create_text_channel("locked", overwrites=silence)
    for value in ("on", "#nowhere", foreign.mention, f"{club.channel.mention} {locked.mention}"):
        assert "Name one text channel" in await club.say(admin, f"!settings daily {value}")
    assert "Send Messages" in await club.say(admin, f"!settings daily {locked.mention}")
    assert "Manage Server" in await club.say(club.bob, f"!settings daily {club.channel.mention}")
    assert "**Daily puzzle:** off" in await club.say(admin, "!settings")


@pytest.mark.parametrize("loss", [None, "bot", "channel"])
def test_a_server_that_removed_the_bot_or_lost_the_channel_gets_no_post(desk, loss):
    desk.ask(1, settings.change, daily.CHANNEL, 2)
    desk.wait(0)
    if loss == "bot":
        desk.run(lambda store: places.guild_left(store, 1, now=0))
    if loss == "channel":
        desk.run(lambda store: places.channel_gone(store, 2, now=0))
    desk.wait(24 * 60 * 60)
    assert len(desk.told) == (1 if loss else 2)


@pytest.mark.parametrize(("hours_away", "posts"), [(1, 1), (30, 2)])
def test_a_server_that_adds_the_bot_again_gets_todays_post_once(desk, hours_away, posts):
    desk.ask(1, settings.change, daily.CHANNEL, 2)
    desk.wait(0)
    desk.run(lambda store: places.guild_left(store, 1, now=0))
    desk.wait(hours_away * 60 * 60)
    desk.run(lambda store: places.guild_joined(store, 1, "en", desk.now))
    desk.wait(0)
    assert len(desk.told) == posts
