"""Games over days: moving from the list, Next, a ping's button, Give time and trying moves."""

import pytest

from bot.service.play.slow_games import gifts_so_far
from bot.store.play.games import Source
from tests.club import answer_of, buttons_of, labels_of, text_of

DAY = 24 * 60 * 60


async def more(club, member):
    return await club.tap(member, club.board, "More")


async def watch_in_dm(club, member, number):
    await member.user.send_dm("!games")
    listed = member.user.dm_channel.history()[-1]
    return await club.tap(member.user, listed, f"Watch {number}")


async def test_a_player_moves_from_the_list_and_next_leads_to_the_other_game(club):
    other = club.guild.create_text_channel("other")
    await club.start()
    await club.start("scorefour", channel=other)
    alice = club.alice.user
    board = await watch_in_dm(club, club.alice, 1)
    assert "Tap a plane" in board.content and "type a cell" not in board.content
    board = await club.tap(alice, await club.tap(alice, board, "2"), "2b3")
    assert labels_of(board) == ["Next", "More"] and "Tap a plane" not in board.content
    assert "played **2b3**" in club.board.content
    board = await club.tap(alice, await club.tap(alice, board, "Next"), "c2")
    assert [game["moves"] for game in await club.games()] == [["2b3"], ["1c2"]]
    assert "No other game waits" in (await club.tap(alice, board, "Next")).content


async def test_a_private_board_that_is_out_of_date_plays_nothing(club):
    await club.start()
    board = await watch_in_dm(club, club.alice, 1)
    await club.play("1a1 1a2")
    assert "earlier turn" in (await club.tap(club.alice.user, board, "1d4")).content
    assert (await club.game())["moves"] == ["1a1", "1a2"]


@pytest.mark.parametrize("typed", ["!move 1a1", "1a1", "!resign"])
async def test_what_is_typed_under_another_games_board_is_not_for_the_game_here(club, typed):
    await club.start()
    await club.start(channel=club.guild.create_text_channel("other"))
    (listed,) = await club.send(club.alice, "!games")
    await club.tap(club.alice, listed, "Watch 2")
    assert "meant for another game" in await club.say(club.alice, typed)
    assert [len(game["events"]) for game in await club.games()] == [1, 1]
    await club.send(club.alice, "!board game 1")
    await club.play("1a1")


async def test_a_cell_typed_under_a_private_board_is_told_where_the_game_is(club):
    await club.start()
    await watch_in_dm(club, club.alice, 1)
    await club.alice.user.send_dm("!move 1a1")
    assert f"<#{club.channel.id}>" in club.alice.user.dm_channel.history()[-1].content


async def test_a_private_board_asks_first_and_shows_the_computers_reply(club):
    await club.send(club.alice, "!prefs confirm on")
    await club.send(club.alice, "!play 1 first noguide")
    alice, board = club.alice.user, await watch_in_dm(club, club.alice, 1)
    board = await club.tap(alice, await club.tap(alice, board, "1a1"), "No")
    board = await club.tap(alice, await club.tap(alice, board, "1b1"), "Play 1b1")
    assert (await club.game())["moves"][0] == "1b1" and "1a1" in labels_of(board)


@pytest.mark.parametrize("game", ["3t", "3t-4d"])
async def test_the_fullest_pads_have_room_for_next(club, game):
    await club.start(game)
    assert {"Claim", "More", "Next"} <= set(labels_of(await watch_in_dm(club, club.alice, 1)))


async def test_a_ping_has_a_button_that_brings_the_board(club):
    await club.start()
    await club.env.advance_time(130)
    ping = club.last
    assert "it is your move" in ping.content
    await club.tap(club.alice, ping, "Show the board")
    assert club.last.id == club.board.id > ping.id and "1a1" in labels_of(club.last)


async def test_given_time_survives_an_undo_and_a_restart_and_is_exported(club):
    await club.start()
    await club.play("1a1 1a2")
    assert "Give time" not in labels_of(await more(club, club.alice))
    menu = await more(club, club.bob)
    (give,) = [each.custom_id for each in buttons_of(menu) if each.label == "Give time"]
    await club.tap(club.bob, menu, "Give time")
    assert "gave the opponent more time" in club.board.content
    for member in (club.bob, club.alice):  # A second tap, and the player to move.
        assert "gave no time" in answer_of(await club.tap_id(member, give)).content
    await club.send(club.alice, "!undo")
    await club.send(club.bob, "!accept")
    await club.restart()
    await club.env.advance_time(2 * DAY - 60)
    game = await club.game()
    assert game["status"] == "playing"
    assert [each["seat"] for each in game["events"] if each["kind"] == "give_time"] == [1]
    await club.env.advance_time(120)
    assert (await club.game())["status"] != "playing"


async def test_a_gift_replaces_the_reminder_and_another_comes_before_the_new_deadline(club):
    def pings():
        return [post.content for post in club.posts() if club.alice.mention in post.content]

    await club.start()
    await club.env.advance_time(DAY * 0.8)
    (first,) = pings()
    assert "⏰" in first
    await club.tap(club.bob, await more(club, club.bob), "Give time")
    (ping,) = pings()
    assert ping != first
    await club.restart()
    await club.env.advance_time(DAY)
    second = pings()[-1]
    assert "⏰" in second and second != first


async def test_time_can_be_given_three_times_for_a_move_and_the_game_stays_rated(club):
    await club.start()
    for _ in range(3):
        await club.tap(club.bob, await more(club, club.bob), "Give time")
    assert "Give time" not in labels_of(await more(club, club.bob))
    await club.play("1a1 1a2")
    assert "Give time" in labels_of(await more(club, club.bob))
    await club.env.advance_time(DAY + 60)
    game = await club.game()
    assert (game["ranks"], game["rated"]) == ([2, 1], True)


async def test_a_gift_that_crosses_the_opponents_move_gives_nothing(club):
    await club.start()
    menu = await more(club, club.bob)
    await club.play("1a1")
    assert "gave no time" in (await club.tap(club.bob, menu, "Give time")).content
    assert [each["kind"] for each in (await club.game())["events"]] == ["start", "move"]


def test_no_time_is_given_in_a_tournament(desk):
    game = desk.start([1, 2])
    official = game._replace(row=game.row._replace(source=Source("tournament", 1, official=True)))
    assert (gifts_so_far(game, 1), gifts_so_far(official, 1)) == (0, None)


@pytest.mark.parametrize(("options", "players"), [("5+3", 2), ("", 3)])
async def test_no_time_is_given_on_a_fast_clock_or_at_a_third_players_cost(club, options, players):
    await club.start(options, players)
    assert "Give time" not in labels_of(await more(club, club.bob))
    assert "gave no time" in answer_of(await club.tap_id(club.bob, "qb:give_time:1:0:0")).content


@pytest.mark.parametrize("options", ["", "casual"])
async def test_moves_are_tried_privately_and_without_advice_until_the_game_ends(club, options):
    await club.start(options)
    await club.play("1a1 2a1 1a2 2a2")
    (door,) = await club.send(club.alice, "!analyse")
    assert not door.attachments
    assert "still running" in (await club.tap(club.carol, door, "Try moves")).content
    board = await club.tap(club.alice, door, "Try moves")
    assert board.ephemeral
    for label in ("1", "1d4", "1d3", "1d2", "1c4", "1b3", "1c2", "◀"):
        board = await club.tap(club.alice, board, label)
        disabled = {each.label for each in buttons_of(board) if each.disabled}
        assert "I give no advice" in text_of(board.message) and {"Best", "Think"} <= disabled
    menu = await club.tap(club.alice, board, "More")
    assert not {"Copy moves", "Play the computer from here"} & set(labels_of(menu))
    assert "I played nothing" in await club.say(club.alice, "!move 4d4")
    assert len((await club.game())["moves"]) == 4
    await club.send(club.bob, "!resign")
    assert "no advice" not in (await club.tap(club.alice, menu, "⏮ Start")).content


@pytest.mark.parametrize("options", ["5+3", "3t"])
async def test_no_moves_are_tried_in_a_fast_game_or_with_claims(club, options):
    await club.start(options)
    assert "Try moves" not in labels_of(await more(club, club.alice))
    assert "only in a slow game" in await club.say(club.alice, "!analyse 1")


async def test_a_rated_game_that_counts_for_no_rating_is_not_called_casual(club):
    await club.start("bo3")
    await club.play("1a1 1a2")
    await club.send(club.bob, "!resign")
    await club.env.advance_time(10)
    await club.send(club.bob, "!resign")
    header = (await club.say(club.alice, "!board 2")).splitlines()[0]
    assert "· unrated ·" in header and "casual" not in header
