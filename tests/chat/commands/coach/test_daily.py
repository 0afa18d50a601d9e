import json
import re
from datetime import datetime

import discord
import pytest

from bot.engine.qubic.board import canonical
from bot.game.geometry import LineKind
from bot.game.variants import QUBIC, SCORE_FOUR
from bot.service import settings
from bot.service.coach import daily
from bot.service.coach.days import Tier, daily_puzzle
from bot.service.delivery import places
from tests.chat.commands.coach.student import (
    ask,
    ask_for_solution,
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
from tests.engine.coach import reference

HOURS = 3600


async def open_daily(club, member):
    return answer_of(await member.slash(club.channel, "puzzle", task="hard"))


async def give_up(club, member):
    return await club.tap(member, await ask(club, member, "!puzzle solution"), "Yes, show it")


async def until_midnight(club, after=1):
    now = datetime.fromisoformat(club.env.backend.now_iso()).timestamp()
    await club.env.advance_time(24 * HOURS - now % (24 * HOURS) + after)


def daily_posts(club, channel=None):
    return [each for each in club.posts(channel) if each.content.startswith("🧩 **Daily puzzle, ")]


@pytest.mark.parametrize("game", [QUBIC, SCORE_FOUR])
def test_no_hard_puzzle_comes_twice_in_a_year_and_the_week_gets_harder(game):
    monday = 20_003
    year = [daily_puzzle(day, Tier.HARD, game) for day in range(monday, monday + 365)]
    assert len(set(year)) == 365
    assert [puzzle.length for puzzle in year[:7]] == [2, 2, 3, 3, 4, 5, 6]


@pytest.mark.parametrize(("game", "most"), [(QUBIC, 9), (SCORE_FOUR, 16)])
def test_the_easy_one_is_one_move_on_a_sparse_board(game, most):
    for day in range(20_003, 20_003 + 365):
        puzzle = daily_puzzle(day, Tier.EASY, game)
        assert len(puzzle.moves) <= most
        assert game.geometry.kind(puzzle.line) not in (LineKind.STAIRCASE, LineKind.SPACE_DIAGONAL)
        assert reference.starts(puzzle.position, 1) == list(puzzle.solution)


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
    start = await ask(club, club.alice, "!puzzle hard")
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
    await club.send(club.alice, "!puzzle hard")
    await club.send(club.bob, "!puzzle hard")
    assert (await give_up(club, club.bob)).ephemeral
    assert "given up" in await club.say(club.bob, "!puzzle hard")
    assert "board only to you" not in answer.content
    assert sum(bool(each.attachments) for each in club.posts()) == 2
    assert not any(re.search(r"(\d[a-d]\d ){3}", each.content) for each in club.posts())


async def test_a_direct_message_shows_everything(club):
    user = club.alice.user
    await user.send_dm("!puzzle hard")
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
    question = await ask_for_solution(club, club.alice, await open_daily(club, club.alice))
    await club.tap(club.alice, question, "Yes, show it")
    assert "The solution" in text_of(await open_daily(club, club.alice))
    await until_midnight(club, after=2 * HOURS)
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
    assert "streak: 1 day" in text
    today = await club.tap(club.alice, solved, "Today's puzzle")
    assert position_in(today) == position_in(await ask(club, club.alice, "!puzzle easy"))


async def test_a_wrong_try_shows_no_move_of_the_solvers_but_itself(club):
    puzzle = await open_daily(club, club.alice)
    for threat in wrong_threats(puzzle)[:6]:
        why = answer_of(await club.alice.slash(club.channel, "solve", answer=threat))
        assert len(cells_after("In order", why)) == 2 and "`3`" not in why.content


async def test_one_given_up_late_leads_there_too(club):
    await club.send(club.alice, "!puzzle hard")
    await until_midnight(club)
    assert "Today's puzzle" in labels_of(await give_up(club, club.alice))


async def test_giving_up_is_confirmed_and_its_cost_is_told(club):
    puzzle = await ask(club, club.alice, "!puzzle hard")
    tapped = await ask_for_solution(club, club.alice, puzzle)
    typed = await ask(club, club.alice, "!puzzle solution")
    assert "somebody else's" in text_of(await club.tap(club.bob, typed, "Yes, show it"))
    for question in (tapped, typed):
        assert "does not count for your streak. " in text_of(question)
        assert position_in(await club.tap(club.alice, question, "Keep trying")) == position_in(
            puzzle
        )
    assert "streak: 1 day" in text_of(await tap_solution(club, club.alice, puzzle))
    assert "is over" in text_of(await club.tap(club.alice, typed, "Yes, show it"))

    await club.send(club.bob, "!puzzle hard")
    shown = text_of(await give_up(club, club.bob))
    assert "The solution" in shown and "streak" not in shown


async def test_the_daily_and_another_puzzle_are_open_side_by_side(club):
    practice = await ask(club, club.alice, "!puzzle 2")
    daily = await open_daily(club, club.alice)
    assert position_in(await ask(club, club.alice, "!puzzle")) == position_in(practice)
    assert "✅" in await club.say(club.alice, f"!solve {right_moves(practice)[0]}")
    assert position_in(await open_daily(club, club.alice)) == position_in(daily)


@pytest.mark.parametrize("way", ["board", "plane", "quiet move", "hint"])
async def test_a_typed_move_is_for_the_puzzle_shown_last(club, way):
    daily = await ask(club, club.alice, "!puzzle hard")
    quiet = quiet_move(daily)
    message, label = {
        "board": (await ask(club, club.alice, f"!solve {quiet}"), "Show my board"),
        "plane": (daily, "1"),
        "quiet move": (await club.tap(club.alice, daily, quiet[0]), quiet),
        "hint": (daily, "Hint"),
    }[way]
    await club.send(club.alice, "!puzzle 3")
    await club.tap(club.alice, message, label)
    assert "is right" in await club.say(club.alice, f"!solve {right_moves(daily)[0]}")


async def test_the_puzzle_shown_last_is_the_one_given_up(club):
    practice = await ask(club, club.alice, "!puzzle 3")
    daily = await ask(club, club.alice, "!puzzle hard")
    await club.tap(club.alice, practice, "1")
    assert rating_in(await ask(club, club.alice, "!puzzle solution")) < 1500
    await club.send(club.alice, "!puzzle 3")
    await club.tap(club.alice, daily, "1")
    assert "for your streak" in await club.say(club.alice, "!puzzle solution")


async def test_it_is_posted_once_a_day_whatever_happens(club):
    admin = club.join("admin", manage_guild=True)
    setting = f"!settings daily {club.channel.mention}"
    await club.send(admin, setting)
    (post,) = daily_posts(club)
    own = await club.tap(club.bob, post, "Easy")
    assert own.ephemeral and position_in(own) == position_in(post)

    await club.restart()
    assert "at 8:00" in await club.say(admin, setting)
    await until_midnight(club, after=8 * HOURS - 1)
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


async def test_the_same_channel_again_gets_no_second_post(club):
    admin = club.join("admin", manage_guild=True)
    await club.send(admin, "!settings daily here")
    await club.send(admin, "!settings daily off")
    await club.send(admin, "!settings daily here")
    assert len(daily_posts(club)) == 2
    await club.send(admin, "!settings daily here")
    assert len(daily_posts(club)) == 2


async def test_a_post_that_fails_is_sent_after_a_restart(club):
    await club.send(
        club.join("admin", manage_guild=True), f"!settings daily {club.channel.mention}"
    )
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await until_midnight(club, after=8 * HOURS + 1)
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
    desk.wait(32 * HOURS)
    assert len(desk.told) == (1 if loss else 2)


@pytest.mark.parametrize(("hours_away", "posts"), [(1, 1), (33, 2)])
def test_a_server_that_adds_the_bot_again_gets_todays_post_once(desk, hours_away, posts):
    desk.ask(1, settings.change, daily.CHANNEL, 2)
    desk.wait(0)
    desk.run(lambda store: places.guild_left(store, 1, now=0))
    desk.wait(hours_away * 60 * 60)
    desk.run(lambda store: places.guild_joined(store, 1, "en", desk.now))
    desk.wait(0)
    assert len(desk.told) == posts


async def set_up(club):
    await club.send(club.join("admin", manage_guild=True), "!settings daily here")
    return daily_posts(club)[-1]


async def solve_easy(club, member, post):
    return await tap_solution(club, member, await club.tap(member, post, "Easy"))


async def test_a_newcomer_goes_from_the_easy_one_to_the_hard_one(club):
    easy = answer_of(await club.tap_id(club.alice, "qb:daily"))
    assert "Easy daily" in easy.content
    solved = await tap_solution(club, club.alice, easy)
    assert "streak: 1 day" in solved.content
    hard = await club.tap(club.alice, solved, "Try the hard one")
    assert position_in(await ask(club, club.alice, "!puzzle daily")) == position_in(hard)
    solved = await tap_solution(club, club.alice, hard)
    assert "streak: 1 day" in solved.content and "next daily" in solved.content


async def test_the_post_lists_who_solved_it_here_in_one_edit(club):
    post, away = await set_up(club), club.env.create_guild()
    hall, stranger = away.create_text_channel("hall"), club.join("stranger", away)
    await tap_solution(club, stranger, await ask(club, stranger, "!puzzle easy", hall))
    for member in (club.bob, club.alice, club.join("@everyone")):
        await solve_easy(club, member, post)
    await tap_solution(club, club.bob, await club.tap(club.bob, post, "Hard"))
    assert "✅" not in daily_posts(club)[0].content
    await club.restart()
    await club.env.advance_time(6)
    (text,) = (each.content for each in daily_posts(club))
    assert "✅ Easy: **bob**, **alice**, " in text and "✅ Hard: **bob**\n" in text
    assert "stranger" not in text and "@everyone" not in text
    await until_midnight(club, after=8 * HOURS + 1)
    yesterday, today = (each.content for each in daily_posts(club))
    assert yesterday == text and "✅" not in today
    assert "Yesterday's solvers: easy 3, hard 1. 🔥 Server streak: 1 day." in today


async def test_a_shared_result_spoils_nothing_and_is_public_once(club):
    puzzle = await open_daily(club, club.alice)
    await tap_cell(club, club.alice, puzzle, wrong_threats(puzzle)[0])
    hinted = await club.tap(club.alice, await open_daily(club, club.alice), "Hint")
    solved = await tap_solution(club, club.alice, hinted)
    for _ in range(2):
        await club.tap(club.alice, solved, "Share")
    (shared,) = club.posts()
    assert "❌💡✅ **alice** solved it in 2 tries." in shared.content
    assert not shared.attachments and not re.search(r"[a-d][1-4]", shared.content)
    assert "Hard daily" in text_of(await club.tap(club.bob, shared, "Try it yourself"))


async def test_nobody_shares_where_they_may_not_write(club):
    silence = {club.alice: discord.PermissionOverwrite(send_messages=False)}
    news = club.guild.create_text_channel("news", overwrites=silence)
    await club.send(club.join("admin", manage_guild=True), f"!settings daily {news.mention}")
    solved = await solve_easy(club, club.alice, club.posts(news)[0])
    assert (await club.tap(club.alice, solved, "Share")).ephemeral


async def test_leaderboard_daily_ranks_the_streaks_that_last(club):
    post = await set_up(club)
    assert "Nobody here has a streak" in text_of(await club.tap(club.bob, post, "Streaks"))
    for members in ((club.carol,), (club.bob,), (club.bob,), (club.alice, club.bob)):
        await until_midnight(club, after=9 * HOURS)
        for member in members:
            await solve_easy(club, member, daily_posts(club)[-1])
    table = await club.say(club.alice, "!leaderboard daily")
    assert table.endswith("**bob** · 🔥 3 days (best 3)\n`2.` **alice** · 🔥 1 day (best 1) ← you")


async def test_a_reminder_opens_the_servers_puzzle_and_is_stopped_from_itself(club):
    solved = await solve_easy(club, club.alice, await set_up(club))
    assert "direct message" in text_of(await club.tap(club.alice, solved, "Remind me daily"))
    await club.restart()
    await club.env.advance_time(24 * HOURS + 1)
    user = club.alice.user
    reminder = user.dm_channel.last_message
    assert "keep your streak of 1 day" in reminder.content
    assert "streak: 2 days" in text_of(await solve_easy(club, user, reminder))
    await until_midnight(club, after=8 * HOURS + 1)
    assert "Server streak: 2 days" in daily_posts(club)[-1].content
    assert "no more" in text_of(await club.tap(user, reminder, "Stop reminders"))
    last = user.dm_channel.last_message
    await club.env.advance_time(72 * HOURS)
    assert user.dm_channel.last_message.id == last.id


async def test_solvers_and_reminders_are_in_mydata_and_are_forgotten(club):
    solved = await solve_easy(club, club.alice, await set_up(club))
    await club.tap(club.alice, solved, "Remind me daily")
    door = await ask(club, club.alice, "!mydata")
    data = (await club.tap(club.alice, door, "Show my data")).message.attachments[0]
    assert {"daily_solvers", "daily_reminders"} <= json.loads(await data.read())["records"].keys()
    await club.tap(club.alice, await ask(club, club.alice, "!forgetme"), "Yes, erase my data")
    await solve_easy(club, club.bob, daily_posts(club)[0])
    await club.env.advance_time(25 * HOURS)
    assert "✅ Easy: **bob**\n" in daily_posts(club)[0].content
    assert not club.alice.user.dm_channel.history()
