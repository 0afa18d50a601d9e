import asyncio
import re

import pytest

from bot.chat.computer import Computer
from bot.engine.coach import values
from bot.engine.coach.values import Analysis, Value
from bot.game.notation import cell_names
from bot.game.variants import THREE_T
from tests.chat.commands.coach.student import ask, picture_of, tap_cell
from tests.club import answer_of, buttons_of, labels_of, text_of
from tests.engine.positions import random_game

pytestmark = pytest.mark.config("limits.commands_per_minute = 1000")

FORK = "1a1 4a2 1b1 3d2 1d2 2a3 1d3 3b4 1d1 1c1 1d4"
BEFORE_FORK = " ".join(FORK.split()[:8])
UNSETTLED = Analysis(None, {63: Value.LOSING}, (), complete=False)


@pytest.fixture
def searches(monkeypatch):
    """Stands in for the engine, and lists the seconds of each search."""
    asked = []

    async def work_out(self, job):
        self.check_has_room()
        asked.append(job.arguments[1])
        return UNSETTLED

    monkeypatch.setattr(Computer, "work_out", work_out)
    return asked


async def taps(club, member, message, *labels):
    for label in labels:
        message = await club.tap(member, message, label)
    return message


def enabled(message):
    return [each.label for each in buttons_of(message) if not each.disabled]


async def test_from_a_review_to_the_win_and_on_against_the_computer(club, monkeypatch):
    monkeypatch.setattr(values, "ANSWER_SECONDS", 0.3)
    await club.start()
    await club.play(FORK)
    review = await ask(club, club.bob, "!review")
    board = await taps(club, club.bob, review, "Analyse", "▶")
    assert "Analysis of game 1" in text_of(board) and "**Black** wins" in text_of(board)
    assert "Best move: **1d1**" in text_of(board) and "`1d1 1c1 1d4`" in text_of(board)
    assert re.search(r"Winning moves:[^.]* 1d1", picture_of(board))
    board = await club.tap(club.bob, board, "Best")
    assert re.search(r"Longest defence: \*\*(1c1|1d4)\*\*", text_of(board))
    assert not re.search("Winning|Losing", picture_of(board))
    board = await taps(club, club.bob, board, "Best", "Best")
    assert "**Black** won at move 11" in text_of(board) and "◀" in enabled(board)
    await taps(club, club.bob, board, "◀", "More", "Play the computer from here", "Level 1")
    game = await club.game()
    assert game["moves"] == FORK.split()[:10] and game["players"] == [
        str(club.bob.id),
        "computer:1",
    ]


async def test_the_book_and_the_other_games(club, monkeypatch):
    monkeypatch.setattr(values, "ANSWER_SECONDS", 0.5)
    assert "opening book: **1a1**" in await club.say(club.alice, "!analyze")
    assert "All moves are equally good." in await club.say(club.alice, "!analyse 3t")
    text = await club.say(club.alice, "!analyse Score Four a1, a1, b1, b1, c1, c1")
    assert "Best move: **1d1**" in text
    late = list(random_game(THREE_T, 2, 0))[18]
    board = await ask(club, club.alice, f"!analyse 3t {cell_names(THREE_T, late.moves)}")
    assert "With best play" in text_of(board) and "not proved:" not in picture_of(board)
    while "Best" in enabled(board):
        board = await club.tap(club.alice, board, "Best")
    assert "Final score" in text_of(board)


async def test_branches_are_kept_in_one_message_through_a_restart(club, searches):
    first = await ask(club, club.alice, "!analyse 111 444 223")
    assert "plane, column and row" in text_of(first) and "Moves not proved" in picture_of(first)
    board = await tap_cell(club, club.alice, await club.tap(club.alice, first, "◀"), "3c2")
    board = await tap_cell(club, club.alice, board, "1b1")
    assert "You play both sides" in text_of(first) and "both sides" not in text_of(board)
    await club.restart()
    board = await taps(club, club.alice, board, "◀", "◀")
    assert "Branches from here: **2b3**, **3c2**" in text_of(board)
    board = await taps(club, club.alice, board, "More", "First branch", "▶")
    assert "**`3. 2b3`**" in text_of(board)
    board = await taps(club, club.alice, board, "More", "Branch 3. 3c2", "More", "End ⏭", "More")
    assert text_of(await club.tap(club.alice, board, "Copy moves")) == "`qubic 1a1 4d4 3c2 1b1`"
    assert [each.id for each in club.posts()] == [first.id]
    assert len(searches) == 4


async def test_think_searches_for_longer_and_says_if_nothing_came_of_it(club, searches):
    board = await club.tap(club.alice, await ask(club, club.alice, "!analyse 1a1"), "Think")
    assert searches == [values.ANSWER_SECONDS, values.LONGER_SECONDS]
    assert "proved nothing new" in text_of(board)


async def test_a_long_search_runs_alone_and_brings_back_no_position(club, searches, monkeypatch):
    async def slowly(self, job):
        await asyncio.sleep(job.arguments[1] * 1000)
        return UNSETTLED

    board = await ask(club, club.alice, "!analyse 1a1 4d4")
    board = await taps(club, club.alice, board, "◀", "▶")
    monkeypatch.setattr(Computer, "work_out", slowly)
    await club.tap(club.alice, board, "Think")
    assert "Thinking…" in club.last.content
    assert "still thinking" in text_of(await club.tap(club.alice, club.last, "Think"))
    assert "is busy" in text_of(await club.tap(club.bob, club.last, "Think"))
    await club.tap(club.alice, club.last, "◀")
    await club.env.advance_time(10_000)
    assert "**`1. 1a1`**" in club.last.content and "Thinking" not in club.last.content
    assert "Thinking…" in text_of(await club.tap(club.alice, club.last, "Think"))


async def test_another_member_gets_a_private_copy_on_their_own_terms(club, searches):
    await club.start("3+2")
    board = await ask(club, club.carol, f"!analyse {BEFORE_FORK}")
    assert "Think" in enabled(board)
    copy = await tap_cell(club, club.alice, board, "1d1")
    assert copy.ephemeral and "**`9. 1d1`**" in text_of(copy) and "no advice" in text_of(copy)
    assert "moves" not in picture_of(copy) and not {"Best", "Think"} & set(enabled(copy))
    assert "Play the computer from here" not in labels_of(await club.tap(club.alice, copy, "More"))
    assert club.last.content == board.content and len(searches) == 1


async def test_with_a_busy_engine_the_board_still_works(club, searches):
    club.bot.engine.pending = club.bot.config.limits.engine_jobs
    board = await ask(club, club.alice, "!analyse 1a1")
    assert "is busy" in text_of(board) and not searches
    assert "is busy" in text_of(await club.tap(club.alice, board, "Think"))
    club.bot.engine.pending = 0
    assert "not proved" in text_of(await club.tap(club.alice, board, "Think"))


async def test_a_replay_is_analysed_or_copied_to_another_server(club, searches):
    await club.start("3t-4d")
    await club.play("1.1a1 2.1b3")
    await club.send(club.alice, "!resign")
    replay = await ask(club, club.carol, "!replay 1")
    board = await taps(club, club.carol, replay, "Step by step", "▶", "Analyse")
    assert "**`1. 1.1a1`**" in text_of(board) and "not in 4D" in text_of(board)
    away = club.env.create_guild()
    hall, stranger = away.create_text_channel("hall"), club.join("stranger", away)
    copied = text_of(await club.tap(club.carol, replay, "Copy moves"))
    for record in (copied, replay.content[replay.content.index("```") :]):
        assert "**`2. 2.1b3`**" in await club.say(stranger, f"!analyse {record}", hall)


async def test_the_slash_command(club, searches):
    async def slash(**options):
        return answer_of(await club.alice.slash(club.channel, "analyse", **options))

    board = await slash(game="scorefour", moves="a1 a1")
    assert board.ephemeral and "**`2. 2a1`**" in text_of(board)
    assert "Move 2 (1a1): 1a1 is taken" in text_of(await slash(moves="1a1 1a1"))
    assert "but not both" in text_of(await slash(id=1, moves="1a1"))
