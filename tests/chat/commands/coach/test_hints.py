import re

import pytest

from bot.engine.players import choose
from bot.game.notation import cell_names
from bot.game.variants import QUBIC
from tests.chat.commands.coach.student import ask, cells_after, names, picture_of
from tests.club import answer_of, labels_of, text_of
from tests.engine.coach import reference
from tests.engine.positions import GAME_IDS, GAMES, after, blocking_game

CELL = r"\d[a-d]\d"


async def test_first_the_idea_then_the_cell_and_why_across_a_restart(club):
    await club.start("casual")
    await club.play("1a3 1a1 2b3 4b1 3c3")
    idea = await ask(club, club.bob, "!hint")
    assert "**alice** threatens to complete a **staircase**" in idea.content
    assert not re.search(CELL, idea.content) and "Look at" not in picture_of(idea)
    assert "Threat: 1a3 2b3 3c3 4d3" in picture_of(idea)
    await club.restart()
    answer = await club.tap(club.bob, idea, "Show the cell")
    assert not answer.ephemeral and answer.id == idea.id
    assert "play **4d3**" in text_of(answer) and "`1a3 2b3 3c3 4d3`" in text_of(answer)
    assert names(cells_after("Look at", answer)) == ["4d3"]

    await club.tap(club.bob, answer, "Play 4d3")
    assert "**bob** played **4d3**" in club.last.content  # The board has come below the hint.
    await club.play("2d2")
    assert "earlier turn" in text_of(await club.tap(club.bob, answer, "Play 4d3"))
    assert not re.search(CELL, await club.say(club.bob, "!hint"))


async def test_a_forced_win_is_announced_with_its_lines(club):
    moves = "1a1 4a2 1b1 3d2 1d2 2a3 1d3 3b4"
    await club.start("casual")
    await club.play(moves)
    idea = answer_of(await club.alice.slash(club.channel, "hint"))
    assert not idea.ephemeral
    assert "force a win in 2" in text_of(idea) and "1a1 1b1 1c1 1d1" in picture_of(idea)
    answer = await ask(club, club.alice, "!hint")
    assert cells_after("Look at", answer)[0] in reference.starts(after(QUBIC, moves), 2)


async def test_a_move_under_a_three_is_said_to_make_its_cell_playable(club):
    await club.start("casual scorefour")
    await club.play("1b1 1a1 2a1 1c2 2b1 1c1 2c1 3a1")
    idea, answer = [await club.say(club.alice, "!hint") for _ in range(2)]
    assert "playable" in idea and "three in" not in idea + answer
    assert "**1d1**.\nIt makes **2d1** playable, and threatens to complete the row `2a1" in answer


async def test_a_three_that_is_made_is_told_apart_from_one_that_is_opened(club):
    await club.start("casual scorefour")
    await club.play(
        "1a4 1d4 1b2 1d1 1c1 2b2 1d2 1a2 2d4 3b2 1b3 2b3 1c3 3b3 1a1 2c3 1b1 1b4 2c1 3c3 2d1 2d2 "
        "2b1 2a1 2a4"
    )
    await club.send(club.bob, "!hint")
    assert (
        "It makes three in the plane diagonal `3a1 3b2 3c3 3d4`. It also makes **4a1** playable, "
        "and threatens to complete the space diagonal `1d4 2c3 3b2 4a1`: a double threat."
    ) in await club.say(club.bob, "!hint")


@pytest.mark.parametrize(
    ("options", "moves", "why", "cells"),
    [
        ("casual", "1b1 2a2 1c1 3b4 1a2 4c4 1a3 3d2 1a1", "a double threat", {"1d1", "1a4"}),
        (
            "casual scorefour",
            "1a1 1b1 2b1 1c1 2c1 1a3 2a1 2a3 1d2 1b4 1d3 2b4 1d4",
            "makes the cell above playable",
            {"1d1", "2d1"},
        ),
    ],
)
async def test_a_block_that_is_not_enough_is_said_to_be_so(club, options, moves, why, cells):
    await club.start(options)
    await club.play(moves)
    idea, answer = [await club.say(club.bob, "!hint") for _ in range(2)]
    assert not re.search(CELL, idea)
    assert set(re.findall(rf"\*\*({CELL})\*\*", answer)) == cells
    for text in (idea, answer):
        assert "One block is not enough" in text and why in text


async def test_a_line_through_the_planes_is_drawn_in_the_tower(club):
    await club.start("casual")
    await club.play("1a3 1a1 2b3 4b1 3c3")
    assert "not enough" not in await club.say(club.bob, "!hint")
    usual = await (await ask(club, club.bob, "!hint")).attachments[0].read()
    await club.send(club.bob, "!prefs tower")
    assert await (await ask(club, club.bob, "!hint")).attachments[0].read() == usual


async def test_a_line_to_build_on_is_no_threat(club):
    await club.start("casual")
    await club.play("1a1 1b2")
    await club.send(club.alice, "!hint")
    picture = picture_of(await ask(club, club.alice, "!hint"))
    assert "Open line" in picture and "Threat" not in picture


async def test_3t_gives_the_exact_result_where_the_bot_scores(club):
    await club.start("casual 3t auto")
    await club.play("1a1 3c3 1b1 3b3")
    await club.send(club.alice, "!hint")
    assert "With best play, the game is a draw." in await club.say(club.alice, "!hint")


async def test_the_button_under_more_answers_for_all_to_see(club):
    await club.start("casual")
    board = await club.play("1a3 1a1 2b3 4b1 3c3")
    await club.tap(club.bob, await club.tap(club.bob, board, "More"), "Hint")
    assert club.last.content.startswith("💡 Hint for ⚪ **bob**")
    assert "not your game" in text_of(await club.tap(club.carol, club.last, "Show the cell"))
    assert "not your turn" in text_of(await club.tap(club.alice, club.last, "Show the cell"))


async def test_refusals(club):
    assert "no game in this channel" in await club.say(club.alice, "!hint")
    await club.start()
    for member in (club.alice, club.bob):
        assert "no hints in a rated game" in await club.say(member, "!hint")
    assert "“me”" in await club.say(club.alice, "!hint me")
    assert club.bot.engine.worker_count == 0


@pytest.mark.parametrize(("variant", "players"), GAMES, ids=GAME_IDS)
async def test_every_game_has_hints_that_can_be_played(club, variant, players):
    position = list(blocking_game(variant, players, 3))[12]
    await club.start(f"casual {variant.id} {'auto' * variant.scored}", players)
    await club.play(cell_names(variant, position.moves), players)
    assert not re.search(CELL, await club.say(club.alice, "!hint"))
    answer = await ask(club, club.alice, "!hint")
    (cell,) = cells_after("Look at", answer, variant)
    assert cell in position.legal_moves() and "\n" in answer.content


async def test_3t_with_claims_gives_the_cell_alone_whatever_is_unclaimed(club):
    forms = set()
    for moves in ("1a1 1a2 3c3 2a1", "1a1 1a2 3c2 1c3"):
        await club.start("casual 3t")
        await club.play(moves)
        for _ in range(2):
            answer = await ask(club, club.alice, "!hint")
            assert not re.search("Line|Threat|Missed", picture_of(answer))
            assert len(re.findall(CELL, answer.content)) == 1
            forms.add(re.sub(CELL, "", answer.content))
        await club.send(club.alice, "!resign")
    assert len(forms) == 1


async def test_a_win_with_a_hint_beats_no_level(club):
    await club.send(club.alice, "!play 1 first")
    assert "does not beat level 1" in await club.say(club.alice, "!hint")
    await club.send(club.alice, "!hint")
    while (game := await club.game())["status"] == "playing":
        position = after(QUBIC, " ".join(game["moves"]))
        await club.send(club.alice, f"!move {names([choose(position, 5, 0).cell])[0]}")
    assert (
        game["ranks"] == [1, 2]
        and "You used a hint, so this win does not beat level 1" in club.last.content
    )
    assert "Play level 2" not in labels_of(club.last)


async def test_a_3t_hint_says_that_it_costs_the_level(club):
    await club.send(club.alice, "!play 3t 1 first")
    assert "To beat level 1, win without hints." in club.last.content
    assert "does not beat level 1" in await club.say(club.alice, "!hint")


@pytest.mark.config("[limits]\nengine_jobs = 1")
async def test_a_busy_engine_is_not_given_more(club):
    await club.start("casual")
    club.bot.engine.pending += 1
    assert "busy" in await club.say(club.alice, "!hint")
    club.bot.engine.pending -= 1
    assert not await club.bot.database.read(lambda store: store.games.get(1).hinted)
