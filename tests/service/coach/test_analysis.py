import pytest

from bot.engine.coach.library import Goal
from bot.engine.coach.values import Analysis, Value
from bot.game.events import EventKind
from bot.game.likeness import Counters, holds
from bot.game.notation import cell_names
from bot.game.options import Options
from bot.game.symmetry import symmetries
from bot.game.typed.records import parse_record
from bot.game.variants import QUBIC, SCORE_FOUR
from bot.service import settings
from bot.service.coach import analysis, dealing, hints, reviews, solving
from bot.service.coach.analysis import BoardNode
from bot.service.coach.days import Tier, daily_puzzle
from bot.service.coach.embargo import Embargo
from bot.service.lobby import challenges
from bot.service.people import privacy
from bot.service.play import offers, turns
from bot.service.play.creation import create_game
from bot.store.coach import analyses
from bot.store.play.games import Place, Seat, Source
from bot.store.settings import Settings
from bot.ui.coach.analysis import analysis_reply
from renderers import View
from tests.desk import COMPUTER

MIDDLE = "1a1 4a2 1b1 3d2 1d2 2a3"
MIDDLE_OF_3T = "1a1 1a2 3c3 1b1"
FOUND = Analysis(Value.WINNING, {63: Value.WINNING}, (63,), complete=False, book=(63,))


def opened(desk, user_id, text):
    return desk.ask(user_id, analysis.open_text, text)


def embargo(desk, user_id, text):
    return opened(desk, user_id, text).embargo


def test_a_number_is_a_game_if_there_is_one_and_else_may_be_a_move(desk):
    desk.connection.execute("INSERT INTO sqlite_sequence VALUES ('games', 110)")
    desk.beat(1, 2)
    for text in ("111", "#111", "Game 111"):
        assert opened(desk, 3, text).board.game_id == 111
    assert str(opened(desk, 3, "112").record) == "qubic 1a2"
    for text in ("game 112", "12", "999"):
        assert "no game with that number" in desk.refusal(opened, desk, 3, text)
    desk.place = Place(7, 8)
    assert "no game with that number" in desk.refusal(opened, desk, 3, "#111")


def test_the_game_option_must_agree_with_the_record(desk):
    assert desk.ask(1, analysis.open_text, "a1", SCORE_FOUR).position.moves == (0,)
    assert "two games" in desk.refusal(desk.ask, 1, analysis.open_text, "3t 1a1", SCORE_FOUR)


def test_a_running_game_is_refused_by_its_number(desk):
    desk.start([1, 2], "casual")
    assert "still running" in desk.refusal(opened, desk, 3, "1")


def test_a_fast_player_gets_the_board_alone_in_every_server_and_on_older_boards(desk):
    older = desk.ask(1, analysis.keep, opened(desk, 1, MIDDLE), FOUND)
    assert older.found == FOUND and older.playable
    desk.start([1, 2], "5+3")
    now = desk.ask(1, analysis.look, older.node)
    assert now.embargo is Embargo.PLAYING and now.found is None and not now.searchable
    assert desk.ask(1, analysis.keep, older, FOUND).found is None
    assert "cannot play from here" in desk.refusal(
        desk.ask, 1, analysis.position_to_play, older.node
    )
    reply = analysis_reply(now, View.GRID)
    assert "no advice" in reply.text and "4d4" not in reply.text + reply.pictures[0].alt
    assert embargo(desk, 1, "scorefour") is None and embargo(desk, 3, "") is None
    desk.place = Place(0, 9)
    assert embargo(desk, 1, "") is Embargo.PLAYING


def test_a_casual_game_stops_nothing_unless_it_is_official(desk):
    desk.start([1, 2], "casual")
    desk.play(MIDDLE)
    assert embargo(desk, 1, MIDDLE) is embargo(desk, 3, MIDDLE) is None
    terms = Options(casual=True), [Seat(4), Seat(5)], desk.place, Source("any", official=True)
    desk.run(lambda store: create_game(store, *terms, 0))
    desk.play(MIDDLE, (4, 5))
    assert embargo(desk, 4, MIDDLE) is embargo(desk, 3, MIDDLE) is Embargo.RUNNING_GAME


def test_onlookers_get_nothing_on_the_current_position_however_it_is_turned(desk):
    desk.start([1, 2])
    desk.play("1a1 4a2 1b1 3d2")
    assert embargo(desk, 3, "1a1 4a2 1b1 3d2") is None
    desk.play("1d2 2a3")
    turned = [symmetries(QUBIC)[77][cell] for cell in parse_record(MIDDLE).steps]
    for text in (MIDDLE, "1d2 2a3 1a1 3d2 1b1 4a2", cell_names(QUBIC, turned)):
        assert embargo(desk, 3, text) is Embargo.RUNNING_GAME
    assert embargo(desk, 3, "1a1 4a2 1b1 3d2 1d2 2a4") is None
    desk.run(lambda store: store.people.remember(1, 3, "member"))
    desk.place = Place(0, 9)
    assert embargo(desk, 3, MIDDLE) is Embargo.RUNNING_GAME and embargo(desk, 4, MIDDLE) is None


def test_onlookers_cannot_read_the_verdict_from_a_step_back_or_from_a_try(desk):
    desk.start([1, 2])
    desk.play(f"{MIDDLE} 1d3")
    for text in (MIDDLE, f"{MIDDLE} 1d3 1d1", f"{MIDDLE} 1d3 1d1 4c4"):
        assert embargo(desk, 3, text) is Embargo.RUNNING_GAME
    for text in ("1a1 4a2 1b1 3d2 1d2", f"{MIDDLE} 1d4 1d1", f"{MIDDLE} 1d3 1d1 4c4 3b4"):
        assert embargo(desk, 3, text) is None


def test_a_3t_game_is_guarded_also_after_moves_were_taken_back(desk):
    desk.start([1, 2], "3t casual auto")
    desk.play(f"{MIDDLE_OF_3T} 2a1 3a1")
    for asker, other in ((2, 1), (1, 2)):
        desk.ask(asker, offers.offer, EventKind.UNDO)
        desk.wait(30)
        desk.accept(other)
    assert desk.game()["moves"] == MIDDLE_OF_3T.split()
    assert embargo(desk, 3, f"3t {MIDDLE_OF_3T}") is Embargo.RUNNING_GAME


def test_a_world_game_is_guarded_in_both_of_its_servers(desk):
    homes = {1: (11, 21), 2: (12, 22)}
    for user_id, seat in ((1, "first"), (2, "")):
        desk.at(*homes[user_id]).ask(user_id, settings.change, Settings.world, True)
        desk.challenge(user_id, [], f"world 1day {seat}")
    for number, cell in enumerate(MIDDLE.split()):
        desk.at(*homes[number % 2 + 1]).ask(number % 2 + 1, turns.move, cell)
    for guild_id in (11, 12):
        assert embargo(desk.at(guild_id, 30), guild_id, MIDDLE) is Embargo.RUNNING_GAME
        assert "still running" in desk.refusal(opened, desk, 3, "1")
    assert embargo(desk.at(13, 31), 4, MIDDLE) is None
    assert embargo(desk, 2, MIDDLE) is Embargo.RUNNING_GAME


def test_a_copy_of_ones_rated_game_gets_no_hint_and_no_review(desk):
    desk.start([1, 2])
    desk.play(MIDDLE)
    desk.at(7, 8).start([1, 3], "casual")
    desk.play("1a1 4a2", (1, 3))
    desk.ask(1, hints.advice_so_far)
    desk.play("1d2 2a3 1b1 3d2", (1, 3))
    assert "similar to your game 1" in desk.refusal(desk.ask, 1, hints.advice_so_far)
    desk.play("4c4 3b4 2c1 4b1", (1, 3))
    desk.ask(3, turns.resign)
    assert "similar to your game 1" in desk.refusal(desk.ask, 1, reviews.lesson, None)
    desk.at(1, 2).ask(2, turns.resign)
    assert desk.at(7, 8).ask(1, reviews.lesson, None).game.id == 2


def test_the_last_game_needs_no_number(desk):
    desk.beat(1, 2)
    for text in ("last", "my last game", "Latest"):
        assert opened(desk, 1, text).board.game_id == 1


def test_no_unclaimed_line_of_3t_shows(desk):
    desk.start([1, 2], "3t casual")
    desk.play(MIDDLE_OF_3T)
    assert embargo(desk, 1, "3t 1a1") is Embargo.PLAYING
    assert embargo(desk, 3, f"3t {MIDDLE_OF_3T}") is Embargo.RUNNING_GAME
    reply = analysis_reply(opened(desk, 3, f"3t {MIDDLE_OF_3T} 2a1"), View.GRID)
    assert not {"line", "score"} & set(f"{reply.text} {reply.pictures[0].alt}".lower().split())


def test_an_open_puzzle_is_not_solved_for_its_solver(desk):
    moves = cell_names(QUBIC, desk.ask(1, dealing.deal_daily, Tier.HARD).position.moves)
    assert embargo(desk, 1, moves) is Embargo.PUZZLE


@pytest.mark.parametrize("back", [0, 1, 3, 6])
def test_the_computer_cannot_be_led_into_an_open_puzzle(desk, back):
    moves = daily_puzzle(0, Tier.HARD, QUBIC).moves
    study = opened(desk, 1, cell_names(QUBIC, moves[: len(moves) - back]))
    assert desk.refusal(desk.ask, 1, analysis.position_to_play, study.node)
    desk.ask(1, solving.give_up, desk.ask(1, dealing.deal_daily, Tier.HARD).attempt.id)
    assert desk.ask(1, analysis.position_to_play, study.node) == study.position


def test_the_daily_is_guarded_from_before_it_is_opened_until_it_is_over(desk):
    puzzle = daily_puzzle(0, Tier.HARD, QUBIC)
    lines = [cell_names(QUBIC, puzzle.moves + puzzle.solution[:ply]) for ply in (0, 1, 4)]
    assert [embargo(desk, 1, moves) for moves in lines] == [Embargo.PUZZLE] * 3
    desk.ask(1, solving.give_up, desk.ask(1, dealing.deal_daily, Tier.HARD).attempt.id)
    assert embargo(desk, 1, lines[0]) is None and embargo(desk, 2, lines[0]) is Embargo.PUZZLE


@pytest.mark.parametrize("length", [1, 2, 5])
def test_a_skipped_puzzle_is_guarded_until_it_is_met_again_and_answered(desk, length):
    def deal(length):
        return desk.ask(1, dealing.deal, dealing.Order(Goal.WIN, length))

    skipped = deal(length).position
    desk.ask(1, solving.give_up, deal(3).attempt.id)
    moves = cell_names(QUBIC, skipped.moves)
    assert embargo(desk, 1, moves) is Embargo.PUZZLE and embargo(desk, 2, moves) is None
    desk.ask(1, challenges.play_from, skipped, COMPUTER, 1)
    assert "not solved yet" in desk.refusal(desk.ask, 1, hints.advice_so_far)
    again = deal(length)
    assert again.attempt.rated and holds(again.position, Counters.of(skipped), 0)
    desk.ask(1, solving.give_up, again.attempt.id)
    assert embargo(desk, 1, moves) is None


def test_a_second_search_never_loses_what_the_first_proved(desk):
    study = opened(desk, 1, MIDDLE)
    desk.ask(1, analysis.keep, study, FOUND)
    found = desk.ask(1, analysis.keep, study, Analysis(None, {62: Value.LOSING}, (), False)).found
    assert found.best == (63,) and found.values == {62: Value.LOSING, 63: Value.WINNING}


def test_what_is_stored_is_bounded_and_erased(desk, monkeypatch):
    monkeypatch.setattr(analysis, "MOST_BRANCHES", 2)
    monkeypatch.setattr(analyses, "BOARDS_KEPT", 2)
    monkeypatch.setattr(analyses, "EVALUATIONS_KEPT", 1)
    first, second = opened(desk, 1, ""), opened(desk, 1, "1a1")
    desk.now += 1
    for cell in (1, 2):
        desk.ask(1, analysis.play, first.node, cell)
    assert "too many branches" in desk.refusal(desk.ask, 1, analysis.play, first.node, 3)
    for study in (first, second):
        desk.ask(1, analysis.keep, study, FOUND)
    assert desk.ask(1, analysis.look, first.node).found is None
    opened(desk, 1, "")
    assert "no longer" in desk.refusal(desk.ask, 1, analysis.look, second.node)
    desk.ask(1, analysis.look, first.node)
    desk.ask(1, privacy.forget)
    assert "no longer" in desk.refusal(desk.ask, 1, analysis.look, first.node)


@pytest.mark.parametrize(
    ("branch", "ply", "cell"), [(0, 1, 0), (0, 1, 64), (0, 1, -1), (0, 2, 5), (1, 0, 5), (-1, 0, 5)]
)
def test_a_bad_tap_changes_nothing(desk, branch, ply, cell):
    study = opened(desk, 1, "1a1")
    desk.refusal(desk.ask, 1, analysis.play, BoardNode(study.board.id, branch, ply), cell)
    assert desk.ask(1, analysis.look, study.node) == study


def test_a_win_from_a_chosen_position_counts_for_nothing(desk):
    position = parse_record("1a1 2a2 1b1 3b4 1c1 4c2").positions()[-1]
    desk.ask(1, challenges.play_from, position, COMPUTER, 6)
    desk.wait(1)
    text = desk.told[-1][1].text
    assert "does not beat the level" in text and "played" not in text
    assert desk.ask(1, turns.move, "1d1").state.outcome.ranks == (1, 2)
    assert desk.run(lambda store: store.totals.levels_beaten(1)) == {}
    assert desk.connection.execute("SELECT count(*) FROM lines_seen").fetchone() == (0,)


def test_the_caller_takes_the_side_to_move_and_3t_is_scored_by_the_bot(desk):
    position = parse_record("3t 1a1 1a2 3c3").positions()[-1]
    game = desk.ask(1, challenges.play_from, position, COMPUTER, 2)
    assert game.seat_of(1) == game.state.turn == 1 and game.state.scores == (1, 0)
