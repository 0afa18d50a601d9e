"""Chats in which a user has installed the app, and the bot can only answer."""

import pytest

from tests.cases import records
from tests.wire.clock import clock

THREE_T = next(case for case in records("games.jsonl") if case["variant"] == "3t")


@pytest.fixture
def ann(discord):
    return discord.add_user("ann", installed=True)


@pytest.fixture
def ben(discord):
    return discord.add_user("ben")


def board_in(chat):
    (board,) = [each for each in chat.posts if each.files]
    return board


async def put(discord, user, chat, cell):
    await discord.tap(user, board_in(chat), cell[0])
    return await discord.tap(user, board_in(chat), cell)


async def begin(discord, chat, ann, ben, **options):
    challenge = await discord.slash(chat, ann, "challenge", seat="first", **options)
    await discord.tap(ben, challenge, "Accept")
    await discord.until(lambda: any(each.files for each in chat.posts))


def days_pass(discord, days):
    for interaction in discord.interactions.values():
        discord.age(interaction, days * 86400)


def refused(discord):
    return [each for each in discord.rest.requests if each.status not in (200, 204)]


async def test_a_whole_game_of_3t_with_a_friend_who_installs_nothing(discord, bot, ann, ben):
    chat = discord.add_chat(ann, ben)
    await bot.start()
    await begin(discord, chat, ann, ben, game="3t")
    for number, cell in enumerate(THREE_T["moves"]):
        user = (ann, ben)[number % 2]
        await put(discord, user, chat, cell)
        for line in THREE_T["lines_by_move"].get(cell, ()):
            end, pad = (
                next(each for each in line if each != cell),
                await discord.tap(user, board_in(chat), "Claim"),
            )
            if end not in pad.buttons:
                pad = await discord.tap(user, pad, "Other counters")
            claims = len(bot.query("SELECT 1 FROM events WHERE kind = 'claim'"))
            await discord.tap(user, await discord.tap(user, pad, end), "Claim it")
            await bot.all_posted()
            assert len(bot.query("SELECT 1 FROM events WHERE kind = 'claim'")) == claims + 1
        if number == 10:
            await bot.kill()
            days_pass(discord, 3)
            await bot.start()
    for user in (ann, ben):
        await discord.tap(user, board_in(chat), "Done")
    assert "Rematch" in board_in(chat).buttons
    assert bot.query("SELECT status FROM games") == [("finished",)]
    assert bot.query("SELECT * FROM rating_changes") == []
    assert refused(discord) == []


async def test_a_board_that_was_out_of_reach_goes_when_it_is_tapped(discord, bot, ann, ben):
    chat = discord.add_chat(ann, ben)
    await bot.start()
    await begin(discord, chat, ann, ben)
    old = board_in(chat)
    await discord.slash(chat, ann, "move", cell="1a1")
    await bot.all_posted()
    await discord.tap(ben, old, "1b2")
    await discord.until(lambda: any("newer message" in each.text for each in chat.whispers))
    assert old.deleted and "1a1" in board_in(chat).text

    await put(discord, ben, chat, "2b2")
    reachable = board_in(chat)
    await discord.slash(chat, ann, "move", cell="3c3")
    await discord.until(lambda: reachable.deleted)
    assert "3c3" in board_in(chat).text and refused(discord) == []


@pytest.mark.speed(20)
async def test_an_ending_by_the_clock_is_told_at_the_next_tap(discord, bot, ann, ben):
    chat = discord.add_chat(ann, ben, discord.add_user("cat"))
    discord.patience = 100
    await bot.start()
    await begin(discord, chat, ann, ben, clock="30s")
    await put(discord, ann, chat, "1a1")
    await put(discord, ben, chat, "2b2")
    await clock.sleep(30)
    await discord.until(lambda: bot.query("SELECT 1 FROM games WHERE status = 'finished'"))
    assert "ran out of time" in (await discord.tap(ben, board_in(chat), "2c3")).text
    assert refused(discord) == []


async def test_the_computer_and_puzzles_in_a_server_without_the_bot(discord, bot, ann):
    chat = discord.add_channel(discord.add_guild(has_bot=False))
    await bot.start()
    await discord.slash(chat, ann, "play", level="1", seat="first")
    assert (await put(discord, ann, chat, "2b2")).text.count(" played ") == 2
    puzzle = await discord.slash(chat, ann, "puzzle")
    assert puzzle.files and any(label.endswith("b2") for label in puzzle.buttons)
    assert bot.query("SELECT * FROM guilds") == [] == refused(discord)

    closed = discord.add_channel(discord.add_guild(has_bot=False, external_apps=False))
    assert "only to you" in (await discord.slash(closed, ann, "challenge")).text


async def test_a_tap_closes_a_challenge_that_has_paired_by_itself(discord, bot, ann, ben):
    cat = discord.add_user("cat", installed=True)
    chat = discord.add_chat(ann, ben, cat)
    await bot.start()
    challenge = await discord.slash(chat, ann, "challenge")
    board = await discord.slash(chat, cat, "challenge")
    await discord.tap(ben, challenge, "Accept")
    assert "somebody else accepted" in challenge.text and not challenge.buttons
    assert (await discord.tap(ben, board, "1b2")).text.startswith("That is not your game")
    assert "Rules" in (await discord.tap(ben, board, "More")).buttons
    assert not any("`/" in each.text for each in chat.whispers)


async def test_a_tap_closes_an_offer_and_a_board_that_are_over(discord, bot, ann, ben):
    chat = discord.add_chat(ann, ben)
    await bot.start()
    await begin(discord, chat, ann, ben)
    old = board_in(chat)
    offer = await discord.slash(chat, ann, "draw")
    await discord.slash(chat, ann, "resign")
    await bot.all_posted()
    for message, label in ((offer, "Accept"), (old, "1b2")):
        await discord.tap(ben, message, label)
        assert (message.text, list(message.buttons)) == ("That game is over.", [])
    assert "Rematch" in board_in(chat).buttons and refused(discord) == []


async def test_a_slow_upload_loses_no_board(discord, bot, ann, ben):
    chat = discord.add_chat(ann, ben)
    await bot.start()
    discord.patience, discord.rest.upload_seconds = 0.3, 1
    discord.begin_slash(chat, ann, "play", level="1", seat="first")
    await discord.until(lambda: chat.posts, seconds=10)
    discord.begin_tap(ann, board_in(chat), "1b2")
    await discord.until(lambda: board_in(chat).text.count(" played ") == 2, seconds=10)
    assert refused(discord) == []


async def test_without_the_tick_for_user_installs_servers_still_get_commands(discord, bot, ann):
    channel, chat = discord.add_channel(discord.add_guild()), discord.add_chat(ann, ann)
    discord.rest.allows_user_install = False
    await bot.start()
    assert "tick User Install" in bot.log
    assert (await discord.slash(channel, ann, "play")).files
    await bot.stop()
    discord.rest.allows_user_install = True
    await bot.start()
    assert (await discord.slash(chat, ann, "play")).files
    assert bot.log.count("tick User Install") == 1


async def test_a_guest_can_look_things_up_and_shows_nothing_of_other_places(discord, bot, ann, ben):
    cat = discord.add_user("cat")
    chat, elsewhere = discord.add_chat(ann, ben), discord.add_chat(ann, cat)
    await bot.start()
    for place, friend in ((chat, ben), (elsewhere, cat)):
        await begin(discord, place, ann, friend)
        for user, cell in ((ann, "1a1"), (friend, "2b2")):
            await put(discord, user, place, cell)
        await discord.slash(place, ann, "resign")
        await bot.all_posted()
    answers = {}
    for name in ("help", "rules", "games", "review", "profile", "leaderboard"):
        answers[name] = await discord.slash(chat, ann, name)
        assert not answers[name].private and "**cat**" not in answers[name].text, name
    assert "game 1" in answers["review"].text and "2 games" in answers["profile"].text
    for label in ("Learn", "Daily", "More", "Play"):
        assert (await discord.tap(ben, answers["help"], label)).buttons, label
    assert refused(discord) == []
