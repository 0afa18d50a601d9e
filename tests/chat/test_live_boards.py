"""One board for a game, kept up to date."""

import pytest

from tests.club import ALICE_WINS, labels_of


def boards(club):
    return [each for each in club.posts() if each.attachments]


def pinged(message):
    return [user.name for user in message.mentions]


async def test_a_typed_game_leaves_its_challenge_and_its_final_board(club):
    await club.start()
    await club.play(ALICE_WINS)
    challenge, final = club.posts()
    assert challenge.content == "**bob** accepted the Qubic challenge from **alice**."
    assert labels_of(challenge) == []
    assert "**alice** wins" in final.content and len(final.attachments) == 1
    await club.start()
    await club.play("1a1")
    assert boards(club)[0].id == final.id and len(boards(club)) == 2


async def test_a_tap_updates_the_board_in_its_own_answer(club):
    board = await club.start()
    result = await club.alice.click(board, label="1b2")
    assert not result.followups
    (after,) = boards(club)
    assert after.id == board.id and "**alice** played **1b2**" in after.content
    assert len(after.attachments) == 1


@pytest.mark.parametrize("chatter, moves_down", [(4, False), (5, True)])
async def test_a_board_that_has_scrolled_away_comes_down(club, chatter, moves_down):
    board = await club.start()
    for _ in range(chatter):
        await club.carol.send(club.channel, "nice weather")
    await club.alice.click(board, label="1b2")
    (after,) = boards(club)
    assert (after.id != board.id) == moves_down and "played **1b2**" in after.content


async def test_answers_to_slash_commands_push_a_board_up_too(club):
    board = await club.start()
    for _ in range(5):
        await club.carol.slash(club.channel, "leaderboard")
    await club.alice.click(board, label="1b2")
    assert club.last.id != board.id and "played **1b2**" in club.last.content


async def test_board_and_a_slash_move_bring_it_down(club):
    seen = {(await club.start()).id}
    await club.send(club.carol, "!board")
    seen.add(club.last.id)
    await club.alice.slash(club.channel, "move", cell="2b3")
    (board,) = boards(club)
    assert len(seen | {board.id}) == 3 and "2b2" in labels_of(board)


async def test_the_computers_reply_joins_the_move(club):
    await club.send(club.alice, "!play 1 first")
    (board,) = await club.send(club.alice, "!move 2b2")
    assert board.content.count(" played ") == 2 and "thinking" not in board.content
    free = next(each.label for each in board.components[1].children if not each.disabled)
    await club.alice.click(board, label=free)
    (after,) = boards(club)
    assert after.id == board.id and f"played **{free}**" in after.content


async def test_a_claim_stays_in_the_text_until_everybody_has_moved(club):
    await club.start("3t")
    await club.play("1a1 1b1 3c3")
    await club.send(club.alice, "!claim 1a1 3c3")
    for cell, seat, kept in [("1c1", 1, True), ("1a2", 0, False)]:
        text = (await club.play(cell, first=seat)).content
        assert ("**alice** claims" in text) == kept
        assert all(each in text for each in ("3T", "game 1", "alice", "bob"))


async def test_a_deleted_board_comes_back_with_the_next_move(club):
    board = await club.start()
    await (await club.bot.get_channel(club.channel.id).fetch_message(board.id)).delete()
    await club.play("1a1")
    assert len(boards(club)) == 1


async def test_somebody_at_the_board_is_pinged_once_after_two_minutes(club):
    await club.start()
    assert pinged(await club.play("1a1")) == []
    await club.env.advance_time(110)
    await club.restart()
    assert club.last.attachments
    await club.env.advance_time(15)
    ping = club.last
    assert pinged(ping) == ["bob"] and ping.reference.message_id == boards(club)[0].id
    await club.env.advance_time(3600)
    assert club.last.id == ping.id
    await club.play("1a2", first=1)
    assert ping.id not in [each.id for each in club.posts()]


async def test_a_short_clock_pings_at_half_time(club):
    await club.start("30s")
    await club.play("1a1")
    await club.env.advance_time(14)
    assert pinged(club.last) == []
    await club.env.advance_time(2)
    assert pinged(club.last) == ["bob"]


@pytest.mark.parametrize("by_tap", [False, True])
async def test_somebody_who_has_been_away_is_pinged_at_once(club, by_tap):
    await club.start()
    await club.play("1a1 1a2")
    await club.env.advance_time(600)
    if by_tap:
        await club.alice.click(boards(club)[0], label="1c3")
    else:
        await club.play("1c3")
    assert pinged(club.last) == ["bob"]
    assert bool(club.last.attachments) != by_tap  # An edit notifies nobody.
    before = len(club.posts())
    await club.env.advance_time(600)
    assert len(club.posts()) == before


@pytest.mark.parametrize("label", ["More", "Claim"])
async def test_a_tap_on_the_opponents_turn_shows_that_somebody_is_there(club, label):
    await club.start("3t")
    board = await club.play("1a1 1a2")
    await club.env.advance_time(600)
    await club.tap(club.bob, board, label)
    assert pinged(await club.play("1c3")) == []


async def test_a_server_can_keep_every_board(club):
    await club.send(club.join("mod", manage_guild=True), "!settings boards keep")
    await club.start()
    board = await club.play("1a1 1a2 1a3")
    assert pinged(board) == ["bob"]
    await club.bob.click(board, label="1d4")
    assert len(boards(club)) == 5


@pytest.mark.parametrize(
    "who, command, fate",
    [(1, "!decline", "declined"), (0, "!cancel", "cancelled"), (1, "!accept", "accepted")],
)
@pytest.mark.parametrize("asking", ["!challenge", "!draw", "!undo"])
async def test_a_question_shows_its_typed_answer(club, asking, who, command, fate):
    if asking == "!challenge":
        asking = f"!challenge {club.bob.mention}"
    else:
        await club.start()
        await club.play("1a1 1a2 1a3")
    (question,) = await club.send(club.alice, asking)
    await club.send(club.players[who], command)
    (closed,) = [each for each in club.posts() if each.id == question.id]
    assert fate in closed.content and not {"Accept", "Decline"} & set(labels_of(closed))


async def test_an_offer_that_a_move_overtakes_loses_its_buttons(club):
    await club.start()
    await club.play("1a1 1a2 1a3")
    (offer,) = await club.send(club.alice, "!draw")
    await club.play("1a4", first=1)
    (closed,) = [each for each in club.posts() if each.id == offer.id]
    assert "expired" in closed.content and labels_of(closed) == []
