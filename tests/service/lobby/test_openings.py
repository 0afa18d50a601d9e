"""Balanced openings and odds in challenges, rematches and matches."""

import pytest

from bot.engine.openings import grade_of
from bot.game.errors import Refusal
from bot.game.notation import cell_name
from bot.service.coach import embargo
from bot.service.lobby import challenges, odds, rematches
from bot.service.play import openings, turns
from bot.service.play.fair_play import game_helped_by
from bot.service.play.games import load
from bot.service.standings.ratings import mu_of
from bot.store.standings.ratings import Ladder, Rating
from tests.desk import COMPUTER


@pytest.fixture(autouse=True)
def seeded_lots():
    openings.LOTS.seed(0)


def latest(desk):
    game_id = desk.game()["id"]
    return desk.run(lambda store: load(store, game_id))


def mover(game):
    return game.people[game.state.turn]


def lose(desk, loser):
    for _ in range(2):
        game = latest(desk)
        cell = cell_name(game.options.variant, game.state.position.legal_moves()[0])
        desk.ask(mover(game), turns.move, cell)
    desk.ask(loser, turns.resign)


def again(desk):
    desk.ask(1, rematches.rematch)
    return desk.ask(2, rematches.rematch)


def rate(desk, ratings, variant="qubic"):
    """Gives established ratings, by way of a game that they can be stored with."""
    desk.beat(8, 9)
    game_id = desk.game()["id"]
    for user_id, points in ratings.items():
        rating = Rating(user_id, mu_of(points), 2, established=True)
        desk.run(lambda store, r=rating: store.ratings.save(Ladder(1, variant), game_id, r, r))


def begin(desk, terms):
    desk.challenge(1, [2], terms)
    return desk.accept(2)


@pytest.mark.parametrize(("wish", "first"), [("first", 1), ("second", 2)])
def test_a_balanced_game_is_rated_and_recorded_by_who_moved_first(desk, first_seat, wish, first):
    game = begin(desk, f"balanced {wish}")
    assert mover(game) == first and len(game.opening) >= 9
    lose(desk, 2)
    assert desk.game()["rated"] and desk.game()["opening"] == "balanced"
    assert desk.run(lambda store: store.ratings.get(Ladder(1, "qubic"), 1)).wins == 1
    by_seat = desk.run(lambda store: store.totals.career(1, 1)).by_seat
    assert by_seat[0 if first == 1 else 1].wins == 1


def test_a_no_show_aborts(desk, first_seat):
    begin(desk, "balanced 30s")
    desk.wait(31)
    assert desk.game()["status"] == "aborted"


@pytest.mark.parametrize("terms", ["balanced", "balanced bo4"])
def test_a_series_plays_each_opening_from_both_sides(desk, first_seat, terms):
    games = [begin(desk, terms)]
    for loser in (1, 2, 1):
        lose(desk, loser)
        desk.wait(9)
        games.append(latest(desk) if "bo4" in terms else again(desk))
    for one, other in (games[:2], games[2:]):
        assert one.opening == other.opening and mover(one) != mover(other)
    assert games[0].opening != games[2].opening


def test_the_pool_pairs_only_those_who_want_the_same_start(desk):
    desk.challenge(1, options="balanced")
    desk.challenge(2)
    assert desk.games() == []
    assert set(desk.challenge(3, options="balanced").people.values()) == {1, 3}


def test_an_opening_gets_no_advice_and_stops_no_other_game(desk):
    game = begin(desk, "balanced")
    for asker in (1, 3):
        assert desk.ask(asker, embargo.embargo_on, game.state.position)
    other = desk.at(1, 3).challenge(1, [COMPUTER], "balanced")
    positions = [state.position for state in other.state.history()]
    assert desk.run(lambda store: game_helped_by(store, [1], positions)) is None


@pytest.mark.parametrize("variant", ["qubic", "scorefour"])
@pytest.mark.parametrize(("gap", "grade"), [(150, 1), (400, 3), (-400, 3), (3000, 5)])
def test_odds_go_to_the_weaker_player_by_the_gap(desk, variant, gap, grade):
    rate(desk, {1: 1500 + gap, 2: 1500}, variant)
    game = begin(desk, f"{variant} odds")
    assert (mover(game), grade_of(game.opening)) == (2 if gap > 0 else 1, grade)
    assert not game.rated


@pytest.mark.parametrize("terms", ["odds", "odds bo3"])
def test_odds_stay_with_their_player_when_the_seats_change(desk, terms):
    rate(desk, {1: 1900, 2: 1500})
    first = begin(desk, terms)
    lose(desk, 1)
    desk.wait(9)
    second = latest(desk) if "bo3" in terms else again(desk)
    assert first.seat_of(2) != second.seat_of(2)
    assert (mover(second), grade_of(second.opening)) == (2, 3)


def test_a_player_who_beats_a_high_level_needs_smaller_odds(desk):
    rate(desk, {1: 2150, 2: 1500})
    desk.run(lambda store: store.totals.add_level_beaten(2, "qubic", 3))
    assert grade_of(begin(desk, "odds").opening) == 2


def test_equals_get_no_odds_in_any_game_of_a_match(desk):
    assert begin(desk, "odds bo3").opening == ()
    lose(desk, 1)
    assert latest(desk).opening == ()


@pytest.mark.parametrize(("terms", "guide"), [("odds", True), ("odds noguide", False)])
def test_a_newcomer_who_takes_an_open_challenge_gets_odds_and_the_guide(desk, terms, guide):
    rate(desk, {1: 1700})
    desk.challenge(1, options=terms)
    game = desk.accept(2)
    assert (mover(game), grade_of(game.opening), game.state.guide) == (2, 5, guide)


def test_odds_bring_no_guide_to_a_player_with_some_wins(desk):
    for _ in range(3):
        desk.beat(2, 7)
    rate(desk, {1: 2100, 2: 1500})
    assert not begin(desk, "odds").state.guide


@pytest.mark.parametrize(
    ("invited", "terms", "offered"),
    [
        ([2], "", True),
        ([2], "scorefour", False),
        ([3], "", False),
        ([2], "odds", False),
        ([2], "3p", False),
        ([], "", False),
    ],
)
def test_odds_are_offered_to_a_very_unequal_pair(desk, invited, terms, offered):
    rate(desk, {1: 1700, 3: 1400})
    challenge = desk.challenge(1, invited, terms)
    assert desk.run(lambda store: odds.are_offered(store, challenge)) == offered


@pytest.mark.parametrize(("asker", "other"), [(1, 2), (2, 1)])
def test_either_player_may_ask_for_odds_and_the_other_must_agree(desk, asker, other):
    old = desk.challenge(1, [2], "first 5+3")
    assert desk.refusal(desk.ask, 3, challenges.ask_with_odds, old.id)
    new = desk.ask(asker, challenges.ask_with_odds, old.id)
    assert [player.user_id for player in new.awaited] == [other]
    with pytest.raises(Refusal, match="challenge_gone"):
        desk.ask(other, challenges.ask_with_odds, old.id)
    desk.wait(10)
    game = desk.accept(other)
    assert not game.rated and game.options.control == old.options.control


@pytest.mark.parametrize(
    ("invited", "terms", "told"),
    [
        ([2], "balanced scorefour", "only for Qubic"),
        ([2], "balanced 3p", "two players"),
        ([2], "odds 3t", "Qubic and Score Four"),
        ([2], "odds rated", "never rated"),
        ([2], "odds first", "weaker player moves first"),
        ([2], "odds balanced", "do not go together"),
        ([COMPUTER], "odds", "choose a level"),
    ],
)
def test_terms_that_cannot_have_an_opening(desk, invited, terms, told):
    assert told in desk.refusal(desk.challenge, 1, invited, terms)
