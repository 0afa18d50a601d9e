import pytest

from bot.game.events import EventKind
from bot.game.variants import VARIANTS
from bot.service.coach import hints
from bot.service.delivery import places
from bot.service.people import privacy
from bot.service.play import offers, turns
from bot.service.tournaments import entering, organising
from bot.store.play.games import Place
from tests.desk import person
from tests.service.tournaments.hall import ORGANISER

DAY = 24 * 3600


@pytest.mark.parametrize("game", VARIANTS)
def test_a_pairing_plays_both_seats_in_one_thread(hall, desk, game):
    hall.begin(f"swiss {game}", 2)
    hall.play_out()
    games = desk.games()
    assert [each["players"] for each in games] == [["1", "2"], ["2", "1"]]
    assert {(each["variant"], each["tournament"], each["rated"]) for each in games} == {
        (game, 1, 1)
    }
    assert {post.channel_id for post, _ in desk.told if post.topic == "game"} == {100}
    assert desk.ask(1, entering.trophies, person(1)) == {1: 1}
    assert desk.ask(1, entering.trophies, person(2)) == {}


def test_a_small_field_plays_a_round_robin(hall):
    hall.begin("swiss 7 rounds", 3)
    hall.play_out()
    assert (hall.tournament.round_robin, hall.tournament.round) == (True, 3)
    assert hall.points == {1: 12, 2: 8, 3: 4}
    assert len(hall.told("no opponent in this round")) == 3


def test_it_starts_by_itself_after_a_warning(hall):
    hall.open("swiss in 30m", 4)
    hall.wait(19 * 60)
    assert not hall.told("⏰")
    hall.wait(10 * 60)
    assert [each.pings for each in hall.told("⏰")] == [{1, 2, 3, 4}] and not hall.games
    hall.wait(60)
    assert [each.pings for each in hall.told("**Round 1")] == [set(pair) for pair in hall.pairs]
    assert len(hall.pairs) == 2


def test_a_start_that_the_bot_missed_comes_after_a_new_warning(hall):
    hall.open("swiss in 30m", 2)
    hall.wait()
    hall.restart(3600)
    assert len(hall.told("⏰")) == 1 and not hall.games
    hall.wait(120)
    assert hall.games


def test_one_entrant_is_too_few(hall, desk):
    hall.open("swiss in 5m", 1)
    assert "two people" in desk.refusal(desk.ask, ORGANISER, organising.start, None)
    hall.wait(300)
    assert hall.told("too few")


def test_the_129th_is_refused(hall, desk):
    hall.open("swiss", 128)
    assert "full" in desk.refusal(hall.join, 129)


@pytest.mark.parametrize(("clock", "seconds"), [("10+5", 300), ("30s", 30), ("2days", 2 * DAY)])
def test_a_no_show_forfeits_unrated_and_is_withdrawn(hall, desk, clock, seconds):
    hall.begin(f"swiss {clock}", 2)
    hall.move(hall.game_of(1))
    hall.wait(seconds - 1)
    assert hall.games
    hall.wait(1)
    assert (hall.points, hall.presence[2]) == ({1: 4, 2: 0}, "withdrawn")
    assert hall.told("**player1** wins, because the opponent did not play")
    assert [each["rated"] for each in desk.games()] == [False]
    assert not desk.connection.execute("SELECT * FROM ratings").fetchall()


def test_down_time_makes_nobody_a_no_show(hall):
    hall.begin("swiss 10+5", 2)
    hall.wait(200)
    hall.restart(DAY)
    hall.wait(99)
    assert hall.games


def test_there_is_no_help_even_in_a_casual_game_and_an_abort_forfeits(hall, desk):
    hall.begin("swiss casual", 2)
    game = hall.move(hall.game_of(1))
    assert "no hints" in desk.refusal(hall.ask_in, game, 2, hints.advice_so_far)
    assert "or undos" in desk.refusal(hall.ask_in, game, 1, offers.offer, EventKind.UNDO)
    assert "must move" in desk.refusal(hall.ask_in, game, 1, offers.offer, EventKind.DRAW)
    assert "their own" in desk.refusal(desk.ask, 1, turns.game_to_end, game.id)
    hall.ask_in(game, 1, turns.abort)
    hall.wait()
    assert (hall.points, hall.pairs) == ({1: 0, 2: 2}, [(2, 1)])


@pytest.mark.parametrize("going", [(entering.leave, None), (privacy.forget,)])
def test_whoever_goes_loses_the_pairing_and_the_rest_play_on(hall, desk, going):
    hall.begin("swiss 3 rounds 3days", 6)
    hall.move(hall.game_of(1), 2)
    desk.ask(1, *going)
    hall.wait()
    assert hall.points[4] == 4
    hall.play_out()
    assert (hall.tournament.stage, hall.tournament.round, hall.points[1]) == ("finished", 3, 0)


def test_a_latecomer_plays_from_the_next_round(hall):
    hall.begin("swiss 2 rounds", 3)
    hall.join(4)
    hall.play_out()
    assert sum(4 in each[:2] for each in hall.results) == 2


def test_a_moderators_end_splits_the_point(hall, desk):
    hall.begin("swiss", 2)
    desk.ask(ORGANISER, turns.end, hall.game_of(1).id)
    hall.wait()
    assert (hall.points, hall.pairs) == ({1: 1, 2: 1}, [(2, 1)])


def test_the_game_of_a_deleted_thread_goes_on_in_the_channel(hall, desk):
    hall.begin("swiss", 2)
    hall.move(hall.game_of(1), 2)
    desk.run(lambda store: places.channel_gone(store, 100, desk.now))
    hall.wait()
    game = hall.game_of(1)
    assert (game.id, len(game.state.position.moves), game.place_of(1)) == (1, 2, desk.place)
    hall.play_out()
    assert hall.points == {1: 4, 2: 0}


@pytest.mark.parametrize("terms", ["swiss weekly friday 20:00", "arena"])
def test_in_a_deleted_channel_the_games_already_paired_decide_the_medals(hall, desk, terms):
    hall.begin(terms, 4)
    desk.run(lambda store: places.channel_gone(store, desk.place.channel_id, desk.now))
    hall.play_out()
    assert (hall.tournament.stage, hall.tournament.round) == ("finished", 1)
    assert hall.table.rows[0].entrant.trophy == 1
    assert desk.connection.execute("SELECT count(*) FROM tournaments").fetchone() == (1,)


def test_a_thread_that_never_comes_is_not_waited_for(hall, desk):
    hall.opens_threads = False
    hall.begin("swiss", 2)
    hall.wait(120)
    assert hall.game_of(1).row.place == desk.place


@pytest.mark.parametrize("finishes", [True, False])
def test_a_busy_player_is_waited_for_but_not_for_ever(hall, desk, finishes):
    home, desk.place = desk.place, Place(1, 3)
    other = desk.start([1, 9], "30+0")
    desk.play("1a1 1a2", [1, 9])
    desk.place = home
    hall.begin("swiss", 2)
    assert [each.pings for each in hall.told("your other game")] == [{1}] and not hall.games
    if finishes:
        hall.ask_in(other, 9, turns.resign)
    hall.wait(0 if finishes else 601)
    assert hall.pairs == ([(1, 2)] if finishes else [])
    assert finishes or hall.points == {1: 0, 2: 4}


def test_a_slow_game_in_the_same_channel_holds_nobody_up(hall, desk):
    desk.start([1, 9], "3days")
    hall.begin("swiss nothread", 2)
    assert hall.pairs == [(1, 2)]


def test_a_weekly_one_comes_again_until_nobody_has_played_four_times(hall, desk):
    hall.open("swiss friday 20:00 weekly")
    hall.wait(60 * DAY)
    starts = [at for (at,) in desk.connection.execute("SELECT starts_at / 1000 FROM tournaments")]
    assert starts == [(1 + 7 * week) * DAY + 20 * 3600 for week in range(4)]


def test_a_weekly_one_that_starts_early_does_not_come_twice_in_that_week(hall, desk):
    hall.open("swiss friday 20:00 weekly")
    for _ in range(2):
        for user_id in (1, 2):
            hall.join(user_id)
        hall.id = desk.ask(ORGANISER, organising.start, None).id
        hall.wait()
        hall.play_out()
    assert desk.ask(1, organising.find_live, None).starts_at // 1000 == 15 * DAY + 20 * 3600


@pytest.mark.parametrize(("size", "tied"), [(2, False), (8, True)])
def test_the_podium_gives_the_rule_that_broke_a_tie(hall, size, tied):
    hall.begin("swiss 3 rounds", size)
    hall.play_out()
    assert ("on a tie-break: the opponents' points" in hall.told("the winners")[0].text) == tied
