import asyncio
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from bot.chat.handling.command import number
from bot.chat.receiving.pad import Pad
from bot.chat.sending.sender import Sender
from bot.game.errors import Refusal
from bot.service.play.pads import GAME_PAD
from bot.store.play.games import Place
from bot.store.play.pads import Pads, PadUse
from bot.ui.pads import PadIds
from tests.chat.commands.coach.student import ask, right_moves, solver
from tests.club import answer_of, buttons_of, labels_of, text_of


def plane_of(message):
    (chosen,) = [key.label for key in buttons_of(message) if key.style.name == "primary"]
    return chosen


async def test_a_cell_tapped_while_the_plane_changes_is_not_played():
    """Its button is still that of the old plane."""
    reading, played = asyncio.Event(), []

    async def rows(*arguments):
        reading.set()
        await asyncio.Future()

    async def play(call, board, cell):
        played.append((board, cell))

    plane, cell = Pad(PadIds("test", "plane", "cell"), (number,), rows, play).actions
    call = SimpleNamespace(user=SimpleNamespace(id=7), tapped_privately=True, wording=nullcontext)
    turning = asyncio.create_task(plane.handler(call, "1", 2))
    await reading.wait()
    with pytest.raises(Refusal, match="pad_turning"):
        await cell.handler(call, "1", 5)
    await cell.handler(call, "2", 6)
    turning.cancel()
    await asyncio.wait([turning])
    await cell.handler(call, "1", 5)
    assert played == [(2, 6), (1, 5)]


@pytest.mark.parametrize("redraw", ["!claim 1a1 3c3", "!board", "/board"])
async def test_the_movers_plane_outlives_a_redraw_and_a_restart(club, redraw):
    await club.start("3t")
    await club.tap(club.bob, await club.play("1a1 1b1 3c3"), "1")
    await club.restart()
    if redraw == "/board":
        await club.alice.slash(club.channel, "board")
    else:
        await club.send(club.alice, redraw)
    await club.tap(club.bob, club.board, "1c1")
    assert (await club.game())["moves"][-1] == "1c1"


async def test_a_plane_picked_while_a_board_is_on_its_way_comes_back(club, monkeypatch):
    await club.start()
    await club.play("3c3")
    send = Sender.send

    async def pick_meanwhile(sender, *arguments):
        monkeypatch.setattr(Sender, "send", send)
        use = PadUse(GAME_PAD, ("1", turn), 0, 0)
        place = Place(club.guild.id, club.channel.id)
        await club.bot.database.write(lambda s: s.tables(Pads).save(club.bob.id, place, use, False))
        return await send(sender, *arguments)

    turn = buttons_of(club.board)[0].custom_id.split(":")[3]
    monkeypatch.setattr(Sender, "send", pick_meanwhile)
    await club.send(club.alice, "!board")
    assert plane_of(club.board) == "1"


async def test_the_pad_of_a_typed_puzzle_turns_in_place_and_keeps_its_plane(club):
    puzzle = await ask(club, club.alice, "!puzzle 1")
    cell = right_moves(puzzle)[0]
    for plane in (str(int(cell[0]) % 4 + 1), cell[0]):
        await club.tap(club.alice, club.last, plane)
        assert (club.last.id, plane_of(club.last)) == (puzzle.id, plane)
    await club.restart()
    assert plane_of(await club.tap(club.alice, club.last, "Hint")) == cell[0]
    assert "Solved" in (await club.tap(club.alice, club.last, cell)).content


async def test_an_analysis_keeps_its_plane_through_its_menu(club):
    board = answer_of(await club.alice.slash(club.channel, "analyse", moves="3t-4d 1.1a1"))
    for label in ("3", "More", "Back"):
        board = await club.tap(club.alice, board, label)
    assert "1.3b2" in labels_of(board)


@pytest.mark.parametrize("typed", ["!move 1 c2", "1c2"])
async def test_a_cell_typed_in_a_lesson_answers_no_older_puzzle_or_game(club, typed):
    await club.start()
    await club.send(club.alice, "!puzzle")
    await club.env.advance_time(1)
    await club.tap(club.alice, await ask(club, club.alice, "!tutorial"), "Start")
    await club.restart()
    assert "✅ You completed" in await club.say(club.alice, typed)
    assert await solver(club, club.alice) is None and (await club.game())["moves"] == []
    await club.env.advance_time(1)
    await club.send(club.alice, "!board")
    assert "played **1c2**" in await club.say(club.alice, typed)


async def test_a_bare_cell_answers_a_puzzle_only_there_and_then(club):
    cell = right_moves(await ask(club, club.alice, "!puzzle 1"))[0]
    assert await club.send(club.bob, cell) == []
    assert await club.send(club.alice, cell, club.guild.create_text_channel("chat")) == []
    await club.env.advance_time(11 * 60)
    assert await club.send(club.alice, cell) == []
    await club.send(club.alice, "!puzzle")
    assert "Solved" in await club.say(club.alice, cell)


async def test_a_typed_cell_is_played_on_an_analysis_board(club):
    await club.send(club.alice, "!analyse 3t-4d 1.1a1")
    assert "2. 1.2b1" in await club.say(club.alice, "1.2b1")
    assert "taken" in await club.say(club.alice, "1.2b1")


async def test_a_cell_is_in_doubt_if_the_game_has_moved_on_behind_a_puzzle(club):
    await club.start()
    await club.env.advance_time(1)
    await club.send(club.bob, "!puzzle")
    await club.env.advance_time(1)
    await club.play("1a1")
    assert "Is that cell for game 1" in text_of(await ask(club, club.bob, "2b3"))
    assert await solver(club, club.bob) is None
    assert "played **2b3**" in await club.say(club.bob, "!move game 1 2b3")
