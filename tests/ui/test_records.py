"""History, replay and the ending say what happened."""

import pytest

from bot.game.events import Event, EventKind
from bot.game.typed.records import parse_record
from bot.service.delivery.news import game_news
from bot.service.play import turns
from bot.service.play.changes import add_events
from bot.service.play.games import load
from bot.service.request import Person
from bot.service.standings import leaderboards
from bot.ui.play import ending
from bot.ui.play.board import board_reply
from bot.ui.play.replay import line_reply, replay_reply, step_reply
from bot.ui.standings.leaderboards import history_reply

EVENTS = {"resign": EventKind.RESIGN, "timeout": EventKind.TIMEOUT, "draw": EventKind.DRAW}


def played(desk, options, steps, players=2):
    """A step is a cell, or an event and its seat, as in `resign:1`."""
    game = desk.start(range(1, players + 1), options)
    for step in steps.split():
        kind, _, seat = step.partition(":")
        if seat:
            events = [Event(EVENTS[kind], int(seat))]
            game = desk.run(lambda store, e=events: add_events(store, load(store, 1), e, 0))
        else:
            game = desk.ask(game.state.turn + 1, turns.move, step)
    return desk.run(lambda store: game_news(store, load(store, 1), 0, None))


def row(desk, user_id):
    history = desk.ask(user_id, leaderboards.history, Person(user_id, "name"), 1)
    return history_reply(history).text.splitlines()[1].split(" ", 2)[2].partition(" vs ")[0]


@pytest.mark.parametrize(
    ("options", "steps", "rows"),
    [
        ("3t auto", "1a1 1b1 1a2 3b3 timeout:1", ["Won on time · 3T", "Lost on time · 3T"]),
        ("3t", "1a1 1b1 resign:0", ["Lost by resignation · 3T", "Won by resignation · 3T"]),
        ("", "1a1 1b1 draw:0", ["Drew by agreement · Qubic"] * 2),
        (
            "",
            "1a1 1b1 1c1 resign:0 timeout:1",
            [
                "Lost by resignation · 3rd of 3 · Qubic",
                "Lost on time · 2nd of 3 · Qubic",
                "Won on time · 1st of 3 · Qubic",
            ],
        ),
        (
            "",
            "1a1 2a1 3a1 1a2 2a2 3a2 1a3 2a3 3a3 1a4",
            ["Won · 1st of 3 · Qubic", *["Lost · shared 2nd of 3 · Qubic"] * 2],
        ),
    ],
)
def test_history_says_how_a_game_ended(desk, options, steps, rows):
    played(desk, options, steps, len(rows))
    assert [row(desk, seat + 1) for seat in range(len(rows))] == rows


@pytest.mark.parametrize("end", ["resign:0", "resign:1", "timeout:1", "draw:0"])
def test_a_line_that_could_still_be_claimed_is_not_missed(desk, end):
    news = played(desk, "3t", f"1a1 1b1 3c3 {end}")
    text = "\n".join(ending.summary(news))
    assert "X still had time to claim: space diagonal" in text
    assert "missed" not in text and "Final score" not in text
    assert desk.run(lambda store: store.totals.career(1, 1)).lines_missed == 0


def test_a_board_shown_again_says_how_the_game_ended(desk):
    assert "**player2** ran out of time" in board_reply(played(desk, "", "1a1 1b1 timeout:1")).text


def test_a_line_is_missed_once_its_owner_has_moved_on(desk):
    news = played(desk, "3t", "1a1 1b1 3c3 1c1 3b1 resign:1")
    assert "**player1** missed: space diagonal" in line_reply(news, 0).text
    assert "still had time" not in "\n".join(ending.summary(news))


def test_a_replay_keeps_columns_and_numbers_after_a_drop_out(desk):
    news = played(desk, "", "1a1 1b1 1c1 resign:0 2b1 2c1 3b1 timeout:2", players=3)
    told, moves, _ = replay_reply(news).text.split("```")
    assert moves.splitlines()[1:] == [
        "qubic 3p",
        " 1. 1a1  2. 1b1  3. 1c1",
        "    out  4. 2b1  5. 2c1",
        "         6. 3b1",
    ]
    assert parse_record(moves).positions()[-1].boards == news.game.state.position.boards
    last = step_reply(news, 6).text
    assert "move 6 of 6" in last and "**3b1**" in last
    for text in (told, last):
        assert "**player1** resigned" in text and "**player3** ran out of time" in text
        assert "1. **player2** · 2. **player3** · 3. **player1**" in text
    assert "resigned" not in step_reply(news, 2).text
