import re

import pytest

from bot.engine.coach.library import Deck, Goal, deck_size
from bot.engine.pool import EngineFailed
from bot.engine.qubic.board import boards_of, canonical
from bot.engine.qubic.threats import safe_moves
from bot.game.geometry import LineKind
from bot.game.notation import cell_names, named_cell
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T
from bot.service.coach.records import solver_of
from bot.service.coach.solving import Progress
from bot.store.coach.puzzles import Puzzles
from bot.store.people.users import Preferences
from bot.ui.coach.puzzles import puzzle_reply
from tests.chat.commands.coach.student import (
    ask,
    ask_for_solution,
    cells_after,
    line_to_spot,
    moves_left,
    names,
    picture_of,
    position_in,
    quiet_move,
    rating_in,
    right_moves,
    solver,
    tap_cell,
    tap_solution,
    type_solution,
    unwritable,
    wrong_threats,
)
from tests.club import answer_of, labels_of, text_of
from tests.engine.coach import reference
from tests.engine.positions import after


async def test_a_newcomer_starts_easy_and_the_rating_picks_harder_ones(club):
    lengths, ratings = [], [1500]
    for _ in range(9):
        puzzle = await ask(club, club.alice, "!puzzle win")
        assert lengths or position_in(puzzle).occupied.bit_count() <= 8
        lengths.append(moves_left(puzzle))
        ratings.append(rating_in(await type_solution(club, club.alice, puzzle)))
        assert ratings[-1] > ratings[-2]
    assert lengths[0] == 1 and lengths[-1] >= 3


async def test_a_whole_puzzle_by_touch_is_private(club):
    puzzle = await ask(club, club.alice, "!puzzle 3")
    assert "Win in 3 moves, each a threat" in puzzle.content
    solved = await tap_solution(club, club.alice, puzzle)
    assert solved.ephemeral and len(cells_after("In order", solved)) == 5
    following = await club.tap(club.alice, solved, "Next puzzle")
    assert moves_left(following) == 3 and position_in(following) != position_in(puzzle)
    assert len(club.posts()) == 1


async def test_any_threat_that_wins_in_time_is_right(club):
    for member in club.players:
        puzzle = await ask(club, member, "!puzzle 3")
        while len(right_moves(puzzle)) < 2:
            await club.send(member, "!puzzle hint")
            await club.send(member, "!puzzle solution")
            puzzle = await ask(club, member, "!puzzle 3")
        attempt = await club.bot.database.read(lambda s, m=member: s.tables(Puzzles).at_hand(m.id))
        other = next(n for n in right_moves(puzzle) if [n] != names(attempt.solution[:1]))
        answer = await ask(club, member, f"!solve {other}")
        assert "✅" in answer.content and moves_left(answer) == 2
        assert rating_in(await type_solution(club, member, answer)) > 1500


async def test_a_wrong_threat_is_shown_running_out_and_counts_once(club):
    puzzle = await ask(club, club.alice, "!puzzle 4")
    threat = wrong_threats(puzzle)[0]
    wrong = await ask(club, club.alice, f"!solve {threat}")
    assert re.search("chain ends here|no moves left|completes the", wrong.content)
    assert names(cells_after("In order", wrong))[0] == threat
    assert rating_in(wrong) < 1500
    assert rating_in(await ask(club, club.alice, f"!solve {threat}")) is None
    again = await club.tap(club.alice, wrong, "Try again")
    assert position_in(again) == position_in(puzzle)
    assert rating_in(await tap_solution(club, club.alice, again)) is None
    assert (await solver(club, club.alice))[3:5] == (0, 1)


@pytest.mark.parametrize("length", [1, 2])
async def test_with_one_move_left_a_cell_that_does_not_win_is_wrong(club, length):
    puzzle = await ask(club, club.alice, f"!puzzle {length}")
    if length == 2:
        puzzle = await ask(club, club.alice, f"!solve {right_moves(puzzle)[0]}")
    wrong = await tap_cell(club, club.alice, puzzle, quiet_move(puzzle))
    assert "completes no line" in wrong.content and rating_in(wrong) < 1500
    assert picture_of(wrong) == picture_of(puzzle) and quiet_move(puzzle) in labels_of(wrong)
    assert rating_in(await tap_solution(club, club.alice, wrong)) is None
    assert (await solver(club, club.alice))[3:5] == (0, 1)


async def test_confirm_asks_in_a_puzzle_too(club):
    await club.send(club.alice, "!prefs confirm on")
    puzzle = await ask(club, club.alice, "!puzzle 1")
    slip = await tap_cell(club, club.alice, puzzle, quiet_move(puzzle))
    assert position_in(await club.tap(club.alice, slip, "No")) == position_in(puzzle)
    (right,) = right_moves(puzzle)
    question = await tap_cell(club, club.alice, puzzle, right)
    assert rating_in(await club.tap(club.alice, question, f"Play {right}")) > 1500


async def test_a_solution_explains_the_line_that_wins(club):
    for _ in range(12):
        await club.send(club.alice, "!puzzle 2")
        text = await club.say(club.alice, "!puzzle solution")
        assert re.search(r"completes the ([a-z ]+) `.*\n-# A \1 ", text), text


async def test_the_puzzle_at_hand_can_be_looked_at_while_nothing_can_be_saved(club):
    daily = await ask(club, club.alice, "!puzzle daily")
    puzzle = await ask(club, club.alice, "!puzzle 3")
    async with unwritable(club):
        assert position_in(await ask(club, club.alice, "!puzzle")) == position_in(puzzle)
        assert position_in(await club.tap(club.alice, puzzle, "1")) == position_in(puzzle)
        assert "not saved" in text_of(await club.tap(club.alice, daily, "1"))
        for text in ("!puzzle daily", "!puzzle 2", "!puzzle solution"):
            assert "not saved" in await club.say(club.alice, text)


async def test_a_quiet_move_gets_a_reminder_at_no_cost(club):
    puzzle = await ask(club, club.alice, "!puzzle 3")
    reminder = await ask(club, club.alice, f"!solve {quiet_move(puzzle)}")
    assert "cost you nothing" in reminder.content and "❌" not in reminder.content
    assert position_in(reminder) == position_in(puzzle)
    assert rating_in(await type_solution(club, club.alice, reminder)) > 1500


async def test_giving_up_shows_a_real_win_from_where_the_solver_was(club):
    puzzle = await ask(club, club.alice, "!puzzle 4")
    first = right_moves(puzzle)[-1]
    await club.send(club.alice, f"!solve {first}")
    shown = await ask(club, club.alice, "!puzzle solution")
    sequence = cells_after("In order", shown)
    reference.check_forced_win(position_in(puzzle), sequence)
    assert names(sequence)[0] == first and rating_in(shown) < 1500
    assert "puzzle is over" in await club.say(club.alice, "!solve 1a1")


async def test_the_only_defence(club):
    puzzle = await ask(club, club.alice, "!puzzle defence")
    position = position_in(puzzle)
    assert not reference.open_cells(position, 1 - position.turn, 3)
    defences = safe_moves(*boards_of(position))
    wrong = await tap_cell(club, club.alice, puzzle, names(defences.losing)[0])
    assert cells_after("Last", wrong) == [defences.losing[0]]
    end = position.play(defences.losing[0])
    for cell in cells_after("In order", wrong):
        end = end.play(cell)
    assert end.winner == 1 - position.turn and rating_in(wrong) < 1500
    solved = await ask(club, club.alice, f"!solve {names(defences.safe)[0]}")
    assert "Solved" in solved.content and tuple(cells_after("Look at", solved)) == defences.safe


async def test_spot_the_line(club):
    puzzle = await ask(club, club.alice, "!puzzle spot")
    last, line = line_to_spot(puzzle)
    assert "Line" not in picture_of(puzzle)
    for text in ("", "banana", names([last], THREE_T)[0], "1a1 1b1; 2a1 2b1"):
        assert "cost you nothing" in await club.say(club.alice, f"!solve {text}")
    off = next(label for label in labels_of(puzzle) if label not in names(line, THREE_T))
    assert "❌" in text_of(await club.tap(club.alice, puzzle, off))
    solved = await club.say(club.alice, f"!solve {cell_names(THREE_T, line[::2]).upper()}")
    assert f"{THREE_T.geometry.kind(line)} `{cell_names(THREE_T, line)}`" in solved

    puzzle = await ask(club, club.alice, "!puzzle 3t")
    last, line = line_to_spot(puzzle)
    other = next(name for name in names(line, THREE_T) if [name] != names([last], THREE_T))
    assert "Solved" in text_of(await club.tap(club.alice, puzzle, other))


async def test_every_kind_can_be_drilled_unrated(club):
    for kind in LineKind:
        tasks = set()
        for _ in range(2):
            puzzle = await ask(club, club.alice, f"!puzzle {kind.upper()}s")
            position = position_in(puzzle)
            seat = position.turn if "Win in 1" in puzzle.content else 1 - position.turn
            (cell,) = reference.open_cells(position, seat, 3)
            assert [QUBIC.geometry.kind(n) for n in position.lines_made(seat, cell)] == [kind]
            assert "Solved" in await club.say(club.alice, f"!solve {names([cell])[0]}")
            tasks.add(seat == position.turn)
        assert tasks == {True, False}
        _, line = line_to_spot(await ask(club, club.alice, f"!puzzle spot {kind}"))
        assert THREE_T.geometry.kind(line) is kind
    assert await solver(club, club.alice) is None


async def test_a_skipped_puzzle_comes_back_in_another_symmetry(club):
    boards = []
    for _ in range(4):
        boards.append(position_in(await ask(club, club.alice, "!puzzle 9")).boards)
        assert position_in(await ask(club, club.alice, "!puzzle")).boards == boards[-1]
        await club.send(club.alice, "!puzzle 1")
    assert len(set(boards)) > 1
    assert len({canonical(*each) for each in boards}) == 1
    assert await solver(club, club.alice) is None


async def test_a_puzzle_met_again_is_unrated(club):
    deck = Deck(Goal.WIN, 2)

    def go_through(store):
        for _ in range(deck_size(deck)):
            store.tables(Puzzles).count_answer(club.alice.id, str(deck))

    await club.bot.database.write(go_through)
    puzzle = await ask(club, club.alice, "!puzzle 2")
    assert rating_in(await type_solution(club, club.alice, puzzle)) is None


async def test_it_survives_a_restart_and_leaves_a_game_alone(club):
    await club.start()
    await club.play("1a1 2b2")
    puzzle = await ask(club, club.alice, "!puzzle 3")
    second = await ask(club, club.alice, f"!solve {right_moves(puzzle)[0]}")
    await club.restart()
    await club.send(club.alice, "!move game 1 3c3")
    assert position_in(await ask(club, club.alice, "!puzzle")) == position_in(second)
    assert rating_in(await tap_solution(club, club.alice, second)) > 1500
    assert (await club.game())["moves"] == ["1a1", "2b2", "3c3"]


async def test_other_peoples_and_stale_buttons_change_nothing(club):
    puzzle = await ask(club, club.alice, "!puzzle 2")
    for label in ("1", "Hint"):
        refusal = await club.tap(club.bob, puzzle, label)
        assert refusal.ephemeral and "somebody else's" in text_of(refusal)
    second = await ask(club, club.alice, f"!solve {right_moves(puzzle)[0]}")
    assert "board is old" in text_of(await club.tap(club.alice, puzzle, "1"))
    await type_solution(club, club.alice, second)
    assert "is over" in text_of(await club.tap(club.alice, puzzle, "Hint"))
    await club.send(club.alice, "!puzzle")
    assert "newer puzzle" in text_of(await club.tap(club.alice, puzzle, "Hint"))
    assert (await solver(club, club.alice))[3:5] == (1, 0)


async def test_the_same_answer_twice_at_once_counts_once(club):
    puzzle = await ask(club, club.alice, "!puzzle 1")
    answers = await club.together(*[(club.alice, f"!solve {right_moves(puzzle)[0]}")] * 2)
    assert sorted("Solved" in each.content for each in answers) == [False, True]
    assert (await solver(club, club.alice)).solved == 1


async def test_bad_input(club):
    assert "no puzzle open. Try `!puzzle`" in await club.say(club.alice, "!solve 1a1")
    puzzle = await ask(club, club.alice, "!Puzzle  WIN in 2.")
    taken = names(cells_after("Black", puzzle))[0]
    for text, cause in {
        "puzzle 0": "have 1 to 9",
        "puzzle 10": "have 1 to 9",
        "puzzle defence 5": "have 1 to 4",
        "puzzle banana": "“banana”",
        "puzzle daily 3": "do not go together",
        "puzzle forks 3": "do not go together",
        "puzzle spot score four": "do not go together",
        "puzzle 3 pillar": "do not go together",
        "puzzle row pillar": "“pillar”",
        "puzzle diagonal": "`plane diagonal` or",
        "puzzle drill": "not seen you miss",
        "solve": "The cell is missing. Try `!solve ",
        "solve 5a1": "Planes go from 1 to 4",
        "solve b3": "plane is missing",
        f"solve {taken}": "is taken",
    }.items():
        assert cause in await club.say(club.alice, f"!{text}"), text
    assert rating_in(await type_solution(club, club.alice, puzzle)) > 1500


async def test_a_failing_engine_costs_nothing(club, monkeypatch):
    async def fail(*arguments, seconds):
        raise EngineFailed("gone")

    puzzle = await ask(club, club.alice, "!puzzle 3")
    monkeypatch.setattr(club.bot.engine, "run", fail)
    assert "Nothing has changed" in await club.say(club.alice, f"!solve {wrong_threats(puzzle)[0]}")
    assert await solver(club, club.alice) is None


@pytest.mark.config("[limits]\ncommands_per_minute = 3")
async def test_right_moves_are_never_a_flood(club):
    puzzle = await ask(club, club.alice, "!puzzle 4")
    assert rating_in(await type_solution(club, club.alice, puzzle))


async def test_slash_commands_answer_privately(club):
    puzzle = answer_of(await club.alice.slash(club.channel, "puzzle", task="1"))
    answer = await club.alice.slash(club.channel, "solve", answer=right_moves(puzzle)[0])
    assert "Solved" in text_of(answer_of(answer)) and club.posts() == []


async def test_move_answers_a_puzzle_unless_a_game_may_be_meant(club):
    puzzle = await ask(club, club.alice, "!puzzle 2")
    move = f"!move {right_moves(puzzle)[0]}"
    await club.start()
    elsewhere = club.guild.create_text_channel("elsewhere")
    assert club.channel.mention in await club.say(club.alice, move, elsewhere)
    await club.send(club.bob, "!resign")
    assert "✅" not in await club.say(club.alice, move)
    assert position_in(await ask(club, club.alice, "!puzzle")) == position_in(puzzle)
    await club.send(
        club.join("admin", manage_guild=True), f"!settings channels {elsewhere.mention}"
    )
    assert "I play only in" in await club.say(club.alice, move)
    await club.send(club.alice, "!puzzle", elsewhere)
    assert "✅" in await club.say(club.alice, move, elsewhere)


async def test_a_solution_through_the_planes_is_drawn_in_the_tower(club):
    await club.send(club.alice, "!puzzle 2")
    await club.send(club.alice, "!puzzle solution")
    progress = await club.bot.database.read(
        lambda store: Progress(
            store.tables(Puzzles).at_hand(club.alice.id),
            solver_of(store, club.alice.id),
            Preferences(),
            0,
        )
    )
    moves = after(QUBIC, "1a1 1b2 2b2 1c2 4d3 2a4 4d2 3b1").moves
    solution = tuple(named_cell(QUBIC, name) for name in ("4d4", "4d1", "3c3"))
    attempt = progress.attempt._replace(length=2, moves=moves, solution=solution)

    def drawn(view):
        shown = progress._replace(
            attempt=attempt, preferences=progress.preferences._replace(view=view)
        )
        return [each.draw() for each in puzzle_reply(shown, in_public=False).pictures]

    assert drawn("grid") == drawn("tower")


async def test_a_rating_shows_its_changes_only_once_it_is_established(club):
    for tried in range(1, 12):
        await club.send(club.alice, "!puzzle 1")
        text = await club.say(club.alice, "!puzzle solution")
        assert bool(re.search(r"\([-+−]\d+\)", text)) == (tried > 10)
        assert (f"puzzle {tried} of 10" in text) == (tried <= 10)


@pytest.mark.parametrize("game", ["qubic", "scorefour"])
@pytest.mark.parametrize("task", ["1", "2", "4", "defence 1", "defence 3"])
async def test_a_hint_draws_a_line_and_makes_the_puzzle_unrated(club, game, task):
    puzzle = await ask(club, club.alice, f"!puzzle {game} {task}")
    hint = await club.tap(club.alice, puzzle, "Hint")
    assert hint.ephemeral and "marked line" in hint.content and "unrated" in hint.content
    assert picture_of(hint) != picture_of(puzzle) and position_in(hint) == position_in(puzzle)
    await club.restart()
    assert picture_of(await ask(club, club.alice, "!puzzle")) == picture_of(hint)
    question = await club.tap(club.alice, hint, "Solution")
    assert "The solution" in text_of(await club.tap(club.alice, question, "Yes, show it"))
    assert await solver(club, club.alice) is None


async def test_a_hinted_puzzle_does_not_come_back_rated(club):
    puzzle = await ask(club, club.alice, "!puzzle 5")
    assert "💡" in await club.say(club.alice, "!hint")
    await club.send(club.alice, "!puzzle 1")
    again = await ask(club, club.alice, "!puzzle 5")
    assert canonical(*position_in(again).boards) != canonical(*position_in(puzzle).boards)


async def test_a_hint_takes_back_no_wrong_try_and_each_move_has_its_own(club):
    puzzle = await ask(club, club.alice, "!puzzle 3")
    await club.send(club.alice, f"!solve {wrong_threats(puzzle)[0]}")
    await club.send(club.alice, "!puzzle hint")
    second = await ask(club, club.alice, f"!solve {right_moves(puzzle)[0]}")
    assert "💡" not in second.content
    assert "Give up" in text_of(await ask_for_solution(club, club.alice, second))
    await type_solution(club, club.alice, second)
    assert (await solver(club, club.alice))[3:5] == (0, 1)


@pytest.mark.parametrize("task", ["", "3", "staircase", "rows", "forks", "easy", "hard"])
async def test_a_score_four_server_gets_score_four(club, task):
    await club.send(club.join("admin", manage_guild=True), "!settings game scorefour")
    message = await ask(club, club.alice, f"!puzzle {task}")
    assert "Tap a peg" in message.content
    while "Solved" not in text_of(message):
        right = reference.starts(position_in(message, SCORE_FOUR), moves_left(message))
        message = await club.tap(club.alice, message, names(right)[-1][1:])
    assert "Puzzle: Qubic" in await club.say(club.alice, "!puzzle qubic")
