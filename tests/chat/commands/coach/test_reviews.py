import re
import subprocess
import sys

import pytest

from bot.game.notation import cell_names
from bot.game.variants import QUBIC, THREE_T_4D
from bot.service.coach import reviews
from tests.chat.commands.coach.student import ask, cells_after, names, picture_of, unwritable
from tests.club import answer_of, buttons_of, labels_of, text_of
from tests.engine.coach import games, reference
from tests.engine.positions import after, random_game
from tests.renderers.pixels import opened

UNSEEN_STAIRCASE = "1a3 1a1 2b3 4b1 3c3 2d2 4d3"
FORK = "1a1 4a2 1b1 3d2 1d2 2a3 1d3 3b4 1d1 1c1 1d4"


async def finished(club, moves, options="", players=2):
    await club.start(options, players)
    return await club.play(moves, players)


async def first_mistake(club, review):
    details = await club.tap(club.bob, review, "Details")
    return await club.tap(club.bob, details, labels_of(details)[0])


async def pages(club, review):
    """Every mark, and every step of each forced win."""
    page = await first_mistake(club, review)
    while True:
        yield page
        for label in {"Step by step", "The missed win"} & set(labels_of(page)):
            page = await club.tap(club.bob, page, label)
            while not is_last(page):
                page = await club.tap(club.bob, page, "▶")
            assert "completes the" in text_of(page)
            page = await club.tap(club.bob, page, "Back")
        if is_last(page):
            return
        page = await club.tap(club.bob, page, "▶")


def is_last(page):
    return next(each for each in buttons_of(page) if each.label == "▶").disabled


async def test_a_missed_block_is_named_with_its_line_and_can_be_drilled(club):
    board = await finished(club, UNSEEN_STAIRCASE)
    review = await club.tap(club.bob, board, "Review")
    text = text_of(review)
    assert review.ephemeral and "last chance at move 6" in text
    picture = opened(await review.attachments[0].read())
    assert picture.height < 1.1 * picture.width, "With a header, the page is too tall for a phone"
    assert "played **2d2**, but **4d3** would have stopped this win" in text
    assert "**alice** won at move 7 with the staircase `1a3 2b3 3c3 4d3`" in text
    assert "Threat Black: 1a3 2b3 3c3 4d3" in picture_of(review)
    assert names(cells_after("Look at", review)) == ["4d3"]
    assert "Practice: staircases" in text_of(
        await club.tap(club.bob, review, "Practise staircases")
    )


async def test_an_allowed_win_is_pictured_with_numbers_and_a_move_that_held(club):
    await finished(club, FORK)
    review = await ask(club, club.bob, "!review")
    assert "a double threat: one block" in review.content and "chance at move 8" in review.content
    before = after(QUBIC, " ".join(FORK.split()[:7]))
    sequence = cells_after("In order", review)
    assert names(sequence) == ["1d1", "1c1", "1d4"]
    assert "Threat Black: 1a1 1b1 1c1 1d1" in picture_of(review)
    assert "Line Black: 1d1 1d2 1d3 1d4" in picture_of(review)
    assert not reference.starts(before.play(cells_after("Look at", review)[0]), 5)

    step = await club.tap(club.bob, review, "Step by step")
    assert names(cells_after("In order", step)) == ["1d1", "1c1"]
    assert names(cells_after("Last", review)) == names(cells_after("Last", step)) == ["3b4"]
    start = await club.tap(club.bob, step, "◀")
    assert "In order" not in picture_of(start) and "Black to move" in picture_of(start)


async def test_a_quiet_move_is_not_said_to_have_thrown_the_win_away(club):
    await finished(club, "1a1 4a2 1b1 3d2 1d2 2a3 1d3 3b4 4b3 1d1")
    await club.send(club.alice, "!resign")
    texts = [text_of(page) async for page in pages(club, await ask(club, club.bob, "!review"))]
    (passed,) = [text for text in texts if text.startswith("**Move 9 ")]
    assert "missed a forced win" in passed and "may still win" in passed


async def test_the_ring_is_on_the_move_that_passed_up_a_win(club):
    await finished(club, "1b1 4d4 1c1 4b2 1a2 3a4 1a3 2d1 4c1 3d2")
    await club.send(club.alice, "!resign")
    review = await ask(club, club.alice, "!review")
    assert "played **4c1**, but" in review.content
    assert names(cells_after("Last", review)) == ["4c1"]
    assert "Last" not in picture_of(await club.tap(club.alice, review, "Step by step"))


async def test_a_review_needs_no_write(club):
    await finished(club, FORK)
    async with unwritable(club):
        review = await ask(club, club.bob, "!review 1")
        assert "last chance at move 8" in review.content
        assert "step 1 of 2" in text_of(await club.tap(club.bob, review, "Step by step"))


async def test_every_mark_can_be_stepped_through_after_a_restart_with_no_engine(club):
    await finished(club, "1a1 2a2 1b1 3b4 1c1 4c2 4d3 2d3 1d1")
    review = await ask(club, club.alice, "!review 1")
    await club.restart()
    texts = [text_of(page) async for page in pages(club, review)]
    headings = [text.split("**")[1] for text in texts]
    assert headings[-3:] == [
        "Move 6 missed a block",
        "Move 7 missed a win",
        "Move 8 missed a block",
    ]
    assert "**1d1** wins immediately, with the row" in texts[-2]
    assert club.bot.engine.worker_count == 0


async def test_losing_to_the_computer(club):
    await club.send(club.alice, "!play 3 first")
    await lose_to_the_computer(club)
    review = answer_of(await club.alice.slash(club.channel, "review"))
    assert "last chance" in text_of(review) and "⚫ **alice** played" in text_of(review)
    assert all([len(text_of(page)) < 1500 async for page in pages(club, review)])


async def lose_to_the_computer(club, variant=QUBIC):
    for _ in range(32):
        if (game := await club.game())["status"] != "playing":
            return club.last
        free = after(variant, " ".join(game["moves"])).legal_moves()
        await club.send(club.alice, f"!move {cell_names(variant, [free[len(free) // 3]])}")
    raise AssertionError(club.last.content)


async def test_a_loss_to_the_computer_is_tried_again_from_just_before_the_mistake(club):
    await club.send(club.alice, "!play 4 second")
    board = await lose_to_the_computer(club)
    lost = (await club.game())["moves"]
    assert "not your game" in text_of(await club.tap(club.bob, board, "Try again from the mistake"))
    await club.restart()
    await club.tap(club.alice, board, "Try again from the mistake")
    review = await club.tap(club.alice, board, "Review")
    move = int(re.search(r"last chance at move (\d+)", text_of(review))[1])
    assert (await club.game())["moves"] == lost[: move - 1] and move % 2 == 0
    assert "level 4" in club.last.content
    await club.tap(club.alice, review, "Try again")
    assert len(await club.games()) == 2, "A second tap starts no second game"
    analysis = await club.tap(club.alice, review, "Analyse")
    assert f"**`{move - 1}. {lost[move - 2]}`**" in text_of(analysis)


@pytest.mark.parametrize(("game", "cell"), [("scorefour", "a1"), ("3t-4d", "1.1a1")])
async def test_a_resignation_to_the_computer_can_be_tried_again(club, game, cell):
    for command in (f"!play {game} 1 first", f"!move {cell}", "!resign"):
        await club.send(club.alice, command)
    await club.tap(club.alice, club.last, "Try again from the mistake")
    again = await club.game()
    assert (again["id"], again["variant"], again["moves"]) == (2, game, [])


async def test_a_final_board_and_its_review_have_one_button_in_colour(club):
    def in_colour(message=None):
        keys = buttons_of(message or club.board)
        return [key.label for key in keys if key.style.name != "secondary"]

    await finished(club, FORK)
    assert "Practise double threats" in labels_of(club.board) and in_colour() == ["Rematch"]
    assert in_colour(await club.tap(club.bob, club.board, "Review")) == ["Step by step"]
    for command in ("!play 1 first", "!move 1a1", "!resign"):
        await club.send(club.alice, command)
    again, looking = ["Try again from the mistake", "Play level 1"], ["Review", "Replay", "View"]
    assert labels_of(club.board) == [*again, "Rematch", *looking] and in_colour() == again[:1]


async def test_what_a_retry_imposed_ends_with_it(club):
    for command in ("!play 3t 1 second", "!move 1b1", "!resign"):
        await club.send(club.alice, command)
    await club.tap(club.alice, club.last, "Try again from the mistake")
    assert "I score the lines" in club.last.content
    await club.send(club.alice, "!resign")
    assert "aborted" in club.last.content and "Rematch" not in labels_of(club.last)
    await club.tap(club.alice, club.last, "Play level 1")
    assert "game 3" in club.last.content and "Claim" in labels_of(club.last)


async def test_only_a_loss_to_the_computer_can_be_tried_again(club):
    board = await finished(club, FORK)
    review = await club.tap(club.bob, board, "Review")
    assert not any("Try again" in label for label in labels_of(board) + labels_of(review))


async def test_with_no_turning_point_analyse_opens_at_the_end(club):
    await finished(club, "1a1 2a2")
    await club.send(club.alice, "!resign")
    for command in ("!review", "!replay"):
        study = await club.tap(club.bob, await ask(club, club.bob, command), "Analyse")
        assert "**`2. 2a2`**" in text_of(study)


async def test_score_four_knows_what_can_be_reached(club):
    moves = "1a1 1b1 2a1 1c1 2b1 1a4 2c1 1d1 2d1"
    await finished(club, moves, "scorefour")
    text = await club.say(club.bob, "!review")
    assert "just under the winning cell" in text and "last chance at move 8" in text
    assert "missed a block" not in text


async def test_a_win_with_a_free_reply_in_it_is_given_no_length(club):
    await finished(club, games.BLOCK_THEN_FREE_REPLY, "scorefour")
    review = await ask(club, club.bob, "!review")
    page = await first_mistake(club, review)
    assert "Move 20 " in text_of(page) and "could force a win. " in text_of(page)
    assert "One way for" in text_of(await club.tap(club.bob, page, "Step by step"))


@pytest.mark.parametrize(
    ("moves", "players", "said"),
    [
        ("1a1 2a2", 2, "2.\n⚪ **bob** won."),
        ("1a1 2a2 1b1 3b4 1c1 4c2", 2, "6. But **1d1** wins immediately, with the row"),
        (
            "1a1 4a2 1b1 3d2 1d2 2a3 1d3 3b4",
            2,
            "8. But **1d1** forces a win in 2",
        ),
        (
            "1b1 2a2 1c1 3b4 1a2 4c4 1a3 3d2 1a1",
            2,
            "9. But the opponent had no",
        ),
        ("1a1 2a2 3b4 1b1 4c2 2d3 1c1 3a1 4b3", 3, "9. But **1d1**"),
    ],
)
async def test_a_resignation_is_told_with_any_win_that_was_left(club, moves, players, said):
    await finished(club, moves, players=players)
    for member in club.players[: players - 1]:
        await club.send(member, "!resign")
    assert f"resigned after move {said}" in await club.say(club.alice, "!review")


async def test_other_endings_are_told(club):
    await finished(club, "1a1 2a2")
    await club.send(club.alice, "!draw")
    await club.send(club.bob, "!draw")
    assert "a draw, by agreement" in await club.say(club.alice, "!review")
    await finished(club, "1a1 2a2 1b1 3b4 1c1 4c2")
    await club.env.advance_time(40 * 24 * 3600)
    assert "ran out of time after move 6. But **1d1**" in await club.say(club.alice, "!review")


async def test_in_the_middle_of_a_game_it_says_which_game_it_reviews(club):
    await finished(club, UNSEEN_STAIRCASE)
    await finished(club, "1a1 2a2")
    text = await club.say(club.bob, "!review")
    assert text.startswith("Game 2 is still running") and "Review of game 1" in text
    assert "still running" not in await club.say(club.bob, "!review 1")


async def test_a_review_that_was_cut_short_is_searched_again(club, monkeypatch):
    monkeypatch.setattr(reviews, "SEARCH_SECONDS", -1)
    await finished(club, FORK)
    assert "I ran out of time" in await club.say(club.bob, "!review")
    text = await club.say(club.bob, "!review")
    assert "last chance at move 8" in text and "out of time" not in text
    await club.restart()
    assert await club.say(club.bob, "!review") == text and club.bot.engine.worker_count == 0


async def test_three_players(club):
    await finished(club, "1a1 2a2 3b4 1b1 4c2 2d3 1c1 3a1 4b3 1d1", players=3)
    review = await ask(club, club.alice, "!review")
    assert "turning point at move 9" in review.content and "🔶 **carol** played" in review.content
    assert "held" not in review.content and club.bot.engine.worker_count == 0


async def test_3t_shows_each_missed_line_and_its_kind(club):
    await finished(club, "1a1 1a2 3c3 3c2", "3t")
    await club.send(club.bob, "!claim 1a2 3c2")
    await club.play("1b1 2a1 1c1 1c2 2b1")
    await club.send(club.bob, "!resign")
    review = await ask(club, club.alice, "!review")
    assert "X missed 2 of 2 lines" in review.content
    assert "O missed" not in review.content
    texts = [text_of(page) async for page in pages(club, review)]
    first, second = [text for text in texts if "missed a line" in text]
    assert "**3c3** and completed the space diagonal `1a1 2b2 3c3`" in first
    assert "**1c1** and completed the row" in second
    profile = await club.say(club.alice, "!profile")
    assert "rows (missed 1 of 1), space diagonals (missed 1 of 1)" in profile
    assert "Misses most" not in await club.say(club.bob, "!profile")


async def test_four_dimensions_fit_in_a_message(club):
    position = list(random_game(THREE_T_4D, 2, 0))[50]
    await finished(club, cell_names(THREE_T_4D, position.moves), "3t-4d")
    await club.send(club.bob, "!resign")
    review = await ask(club, club.alice, "!review")
    made = [(seat, line) for seat in range(2) for line in position.complete_lines(seat)]
    missed = sum(position.last_counter(seat) not in line for seat, line in made)
    assert f"and {missed - 6} more" in text_of(await club.tap(club.bob, review, "Details"))
    assert f"Missed lines, 6 of {missed}" in review.attachments[0].description
    assert len([page async for page in pages(club, review)]) == missed


@pytest.mark.parametrize(
    ("options", "players", "said"),
    [
        ("", 2, "other moves may be mistakes too"),
        ("", 3, "one move ahead only"),
        ("3t", 2, "best play"),
        ("3t auto", 3, "only look for lines"),
    ],
)
async def test_a_game_with_nothing_to_mark(club, options, players, said):
    await finished(club, "1a1", options, players)
    await club.send(club.alice, "!abort")
    review = await ask(club, club.alice, "!review")
    assert "aborted" in review.content and said not in review.content
    assert said in text_of(await club.tap(club.alice, review, "Details"))


async def test_an_aborted_game_is_passed_over(club):
    await finished(club, UNSEEN_STAIRCASE)
    for moves in ("1a1", ""):
        await club.start()
        if moves:
            await club.play(moves)
        await club.send(club.alice, "!abort")
    text = await club.say(club.bob, "!review")
    assert text.startswith("Game 3 was aborted") and "Review of game 1" in text
    assert "Review of game 2" in await club.say(club.bob, "!review 2")


async def test_a_win_that_was_not_played_is_called_so_and_is_not_on_the_first_page(club):
    await finished(club, "1a1 4a2 1b1 3d2 1d2 2a3 1d3 3b4 4b3")
    await club.send(club.bob, "!resign")
    review = await ask(club, club.bob, "!review")
    assert "could force" not in review.content and "In order" not in picture_of(review)
    page = await first_mistake(club, review)
    assert "That win was not played" in text_of(page)
    step = await club.tap(club.bob, page, "Step by step")
    assert "real game was different" in text_of(step) and "was not played" in picture_of(step)


async def test_what_cannot_be_reviewed(club):
    assert "not finished a game" in await club.say(club.alice, "!review")
    await club.start()
    await club.send(club.alice, "!abort")
    assert "No move was made" in await club.say(club.alice, "!review")
    await finished(club, "1a1 2b2")
    assert "still running" in await club.say(club.carol, "!review 2")
    assert "no game with that number" in await club.say(club.alice, "!review 99")
    assert "“banana”" in await club.say(club.alice, "!review banana")
    await club.send(club.alice, "!resign")
    away = club.env.create_guild()
    hall, stranger = away.create_text_channel("hall"), club.join("stranger", away)
    assert "no game with that number" in await club.say(stranger, "!review 2", hall)


async def test_moves_taken_back_are_left_out(club):
    await finished(club, "1a3 1a1 2b3 4b1 3c3 2d2")
    await club.send(club.bob, "!undo")
    await club.send(club.alice, "!undo")
    await club.play("4d3", first=1)
    await club.send(club.alice, "!resign")
    assert "missed a block" not in await club.say(club.bob, "!review")
    assert "Misses most" not in await club.say(club.bob, "!profile")


async def test_the_view_can_be_turned_and_text_stays_text(club):
    await finished(club, UNSEEN_STAIRCASE)
    flat = await club.tap(club.bob, await ask(club, club.bob, "!review"), "Flat view")
    assert "3D view" in labels_of(flat)
    assert "3D view" in labels_of(await first_mistake(club, flat))
    await club.send(club.bob, "!prefs text")
    review = await ask(club, club.bob, "!review")
    assert not review.attachments and "Look at: 4d3" in review.content


async def test_a_profile_ranks_overlooked_kinds_and_puzzle_drills_the_first(club):
    for moves in (UNSEEN_STAIRCASE, "1a1 2a2 1b1 3b4 1c1 4c2 4d3 2d3 1d1", UNSEEN_STAIRCASE):
        await finished(club, moves)
    await finished(club, "1a3 1a1 2b3 4b1 3c3 4d3")
    await club.send(club.alice, "!resign")
    profile = await ask(club, club.carol, f"!profile {club.bob.mention}")
    assert "Misses most: staircases (missed 2 of 3), rows (missed 1 of 1)" in profile.content
    assert "staircases (missed 2 of 3)" in picture_of(profile)
    assert "Practise staircases" in labels_of(profile)
    assert "Practice: staircases" in await club.say(club.bob, "!puzzle drill")
    assert "Practice: rows" in await club.say(club.alice, "!puzzle drill")

    await club.bob.user.send_dm("!profile")
    assert "Misses most: staircases" in club.bob.user.dm_channel.last_message.content
    await club.bob.user.send_dm("!puzzle drill")
    assert "Practice: staircases" in club.bob.user.dm_channel.last_message.content


def test_the_chat_process_imports_no_search():
    code = "import sys, bot.app, bot.engine.coach.library as l; l.load(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "bot.chat.commands.coach.puzzles" in modules
    assert not {"numba", "numpy", "bot.engine.coach.solver", "bot.engine.players"} & set(modules)


async def test_a_game_with_the_computer_whose_time_ran_out_has_no_winner(club):
    await club.send(club.alice, "!play 1 first 30s")
    await club.send(club.alice, "!move 1a1")
    await club.env.advance_time(31)
    review = await club.say(club.alice, "!review")
    assert "Time ran out. This game does not count." in review and " won." not in review
