from bot.game.events import EventKind
from bot.game.variants import QUBIC, THREE_T
from bot.service.people import privacy
from bot.service.play import offers, turns
from bot.service.standings import leaderboards
from bot.service.standings.ratings import points


def rows(desk, variant=QUBIC):
    return {
        row.rating.user_id: row for row in desk.ask(1, leaderboards.leaderboard, variant, 1).rows
    }


def test_thirty_wins_against_a_second_account_do_not_pass_an_established_player(desk):
    for opponent in (2, 3, 4):
        desk.beat(1, opponent)
        desk.beat(opponent, 1)
    for _ in range(30):
        desk.beat(8, 9)
    board = rows(desk)
    assert board[8].rating.mu > board[1].rating.mu
    assert (board[1].rank, board[1].rating.established) == (1, True)
    assert (board[8].rank, board[8].rating.established) == (2, False)


def test_established_takes_five_games_and_three_people(desk):
    for opponent in (2, 3, 4, 4):
        desk.beat(1, opponent)
    assert not rows(desk)[1].rating.established
    desk.beat(2, 1)
    assert rows(desk)[1].rating.established


def test_three_players_are_rated_by_rank(desk):
    desk.start([1, 2, 3])
    for user_id in (1, 2, 3):
        desk.ask(user_id, turns.move, f"1a{user_id}")
    desk.ask(1, turns.resign)
    desk.ask(3, turns.resign)
    board = rows(desk)
    assert [board[user_id].rank for user_id in (1, 2, 3)] == [3, 1, 2]
    assert points(board[1].rating.mu) < 1500 < points(board[2].rating.mu)


def mirror_game(desk, loser):
    desk.start([1, 2], "3t")
    for number, cell in enumerate(["1a1", "3c3", "1b1", "3b3"]):
        desk.ask(1 + number % 2, turns.move, cell)
    if loser:
        desk.ask(loser, turns.resign)
    else:
        desk.ask(1, offers.offer, EventKind.DRAW)
        desk.ask(2, offers.offer, EventKind.DRAW)
    return [points(rows(desk, THREE_T)[user_id].rating.mu) for user_id in (1, 2)]


def test_a_mirror_takes_no_rating_but_can_lose_it(desk):
    assert mirror_game(desk, loser=1) == [1500, 1500]
    stronger, weaker = mirror_game(desk, loser=2)
    assert stronger > 1500 > weaker
    assert mirror_game(desk, loser=None) == [stronger, weaker]


def test_a_second_account_that_erases_itself_cannot_feed_a_rating(desk):
    for _ in range(30):
        desk.beat(1, 2)
        desk.ask(2, privacy.forget)
    assert points(rows(desk)[1].rating.mu) == 1800
