"""Whatever happened in a game, every page of its review and every hint can be worded."""

import re
from random import Random
from textwrap import wrap
from unittest.mock import patch

import pytest
from babel.support import NullTranslations

from bot.engine.coach import hints
from bot.engine.coach.findings import Review, win_length
from bot.engine.coach.review import review
from bot.engine.coach.sight import review_by_sight
from bot.engine.players import choose
from bot.game.events import Event, EventKind
from bot.game.notation import named_cell
from bot.game.options import Options
from bot.game.state import State
from bot.game.variants import QUBIC, SCORE_FOUR
from bot.service.coach.hints import Advice
from bot.service.coach.overlooked import positions_of
from bot.service.coach.reviews import Lesson
from bot.service.play.games import Game
from bot.store.people.users import Preferences
from bot.store.play.games import GameRow, Place, Seat
from bot.ui import language
from bot.ui.coach.hints import hint_reply
from bot.ui.coach.marks import forced_wins
from bot.ui.coach.review import details, mark_reply, overview, threat_reply
from renderers import View

GAMES = [(variant, players) for variant in (QUBIC, SCORE_FOUR) for players in (2, 3)]
IDS = [f"{variant.id}-{players}" for variant, players in GAMES]
MAKES_THREE = r"\*\*(\w+)\*\*(?:\.\nIt| is the forced block, and)? makes three in ([^*\n]*)"


def careless_game(variant, players, seed):
    """With blunders, undos and resignations."""
    rng, state = Random(seed), State.replay(Options(variant, players))
    while state.outcome is None:
        luck, seat = rng.random(), state.turn
        if luck < 0.02 and len(state.position.moves) > 5:
            event = Event(EventKind.RESIGN if luck < 0.01 else EventKind.UNDO, seat)
        elif luck < 0.25:
            event = Event(EventKind.MOVE, seat, (rng.choice(state.position.legal_moves()),))
        else:
            event = Event(EventKind.MOVE, seat, (choose(state.position, 3, seed).cell,))
        state = state.apply(event)
    return game_of(state, [f"{n}" * 32 for n in range(players)])


def game_of(state, names):
    seats = tuple(Seat(n, name=name) for n, name in enumerate(names, 1))
    row = GameRow(1, Place(1, 1), state.options, seats, 1, None, 0, False, "finished", None, 0, 0)
    return Game(row, (), state, None)


class Bracketing(NullTranslations):
    def gettext(self, message):
        only_joins = message == "{sentence} {next}"
        return message if only_joins else f"⟦{message}⟧"

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def check_translated(word, *arguments):
    # Labels are cached by language, so this takes one that no other test reads.
    reader = language.Reader("en_IE")
    with language.reading(reader), patch.object(language, "catalogue", lambda _: Bracketing()):
        reply = word(*arguments)
    for text in (reply.text, *(each.label for row in reply.rows for each in row)):
        removed = True
        while removed:
            text, removed = re.subn("⟦[^⟦⟧]*⟧", "", text)
        assert not re.search("[A-Za-z]{2}", text), reply.text


def check(word, *arguments):
    check_translated(word, *arguments)
    reply = word(*arguments)
    assert len(reply.text) <= 2000 and "None" not in reply.text
    assert not re.search(r"(?i)\b(blue|red|green|yellow)\b", reply.text)
    ids = [each.id for row in reply.rows for each in row]
    assert len(set(ids)) == len(ids) and all(len(row) <= 5 for row in reply.rows)
    for cell, lines in re.findall(MAKES_THREE, reply.text):
        assert all(cell in line for line in re.findall("`(.*?)`", lines)), reply.text
    if won := re.search(r"completes (.*)\n-# A ([a-z ]+?) runs", reply.text):
        assert f"the {won[2]} `" in won[1], reply.text


def check_page(word, *arguments):
    """A phone shows about 44 letters across, and 11 lines above a picture or 22 without."""
    check(word, *arguments)
    reply = word(*arguments)
    names = re.findall(r"\d{32}", reply.text)
    assert len(names) == len(set(names)), reply.text
    shown = re.sub(r"\d{32}", "somebody", re.sub(r"[*`]|-# ", "", reply.text))
    lines = [line for paragraph in shown.splitlines() for line in wrap(paragraph, 44)]
    assert len(lines) <= (11 if reply.pictures else 22), reply.text


@pytest.mark.parametrize(("variant", "players"), GAMES, ids=IDS)
def test_reviews(variant, players):
    for seed in range(12):
        game = careless_game(variant, players, seed)
        lesson = Lesson(game, positions_of(game.state), Preferences(), None)
        if players == 2:
            found = review(lesson.positions, lesson.loser, seconds=0.15)
        else:
            found = review_by_sight(lesson.positions)
        lesson = lesson._replace(found=found)
        check_page(overview, lesson)
        check_page(details, lesson, View.GRID)
        for number, mark in enumerate(found.marks):
            check_page(mark_reply, lesson, number, (View.GRID, View.TEXT)[number % 2])
            for which, win in forced_wins(lesson, mark).items():
                for step in range(win_length(win.sequence) + 1):
                    check_page(threat_reply, lesson, number, which, step, View.TOWER)


@pytest.mark.parametrize(("variant", "players"), GAMES, ids=IDS)
def test_hints(variant, players, monkeypatch):
    monkeypatch.setattr(hints, "TOP_LEVEL", 3)
    monkeypatch.setattr(hints, "RESULT_SECONDS", 0.01)
    monkeypatch.setattr(hints, "PROOF_SECONDS", 0.05)
    reasons = set()
    for seed in range(3):
        game = careless_game(variant, players, seed)
        for state in game.state.history()[:-1]:
            hint = hints.hint(state.position, seed)
            assert hint.cell in state.position.legal_moves()
            advice = Advice(game._replace(state=state), Preferences(), hint)
            for asked_before in (False, True):
                check(hint_reply, advice, asked_before)
                reply = hint_reply(advice, asked_before)
                assert not re.search("lose|every move", reply.text.splitlines()[0])
                if hint.lines or hint.sequence:
                    assert re.search("Line|Threat|Open line", reply.pictures[0].alt), reply.text
            reasons.add(hint.reason)
    assert len(reasons) >= 3


def test_each_sort_of_slip_gets_a_sentence_with_its_plural():
    lesson = resigned_after("1a1 4a2 1b1 4c3 1c1 3a4 2d2 2c4 3b1 1d1", 0)
    found = review_by_sight(lesson.positions)
    passed = found.marks[0]._replace(passed_up=(named_cell(QUBIC, "1d1"),))
    lesson = lesson._replace(found=Review((passed, *found.marks[1:])))
    assert details(lesson, View.GRID).text.splitlines()[1:4] == [
        "⚫ **ann** missed a win at moves 7 and 9.",
        "⚪ **bob** missed a block at moves 6 and 8.",
        "⚪ missed a forced win at move 6.",
    ]


def resigned_after(moves, seat):
    state = State.replay(Options(QUBIC, 2))
    for name in moves.split():
        state = state.apply(Event(EventKind.MOVE, state.turn, (named_cell(QUBIC, name),)))
    game = game_of(state.apply(Event(EventKind.RESIGN, seat)), ["ann", "bob"])
    return Lesson(game, positions_of(game.state), Preferences(), None)


def test_a_win_left_on_the_board_is_story_enough():
    lesson = resigned_after("1a1 4a2 1b1 3d2 1d2 2a3", 0)
    assert "no turning point" in overview(lesson._replace(found=Review(()))).text
    told = overview(lesson._replace(found=Review((), unplayed_win=(3, 2, 15)))).text
    assert "no turning point" not in told
