"""The rules of a game that a channel plays by vote."""

import pytest

from bot.game.clock import DAY, SECOND
from bot.game.notation import cell_names, named_cell
from bot.game.typed.options import parse_options
from bot.game.variants import QUBIC
from bot.service import settings
from bot.service.crowd import course, starting, voting
from bot.service.delivery import places
from bot.service.people import own_data, privacy
from bot.service.play import turns
from bot.store.crowd import CrowdEnding, Crowds
from bot.store.settings import Settings


class Channel:
    """Member 1 starts the games."""

    def __init__(self, desk):
        self.desk, self.id = desk, 0

    def start(self, options="", against_computer=True, user_id=1):
        running = self.desk.ask(user_id, starting.start, parse_options(options), against_computer)
        self.id += not running
        self.desk.wait(3)

    @property
    def game(self):
        return self.desk.run(lambda store: store.tables(Crowds).get(self.id))

    @property
    def moves(self):
        return cell_names(QUBIC, self.game.position.moves)

    @property
    def text(self):
        return [reply.text for post, reply in self.desk.told if post.topic == "crowd"][-1]

    def choose(self, user_id, cell):
        self.desk.ask(user_id, voting.choose_typed, self.id, cell)

    def computer_tries(self, cell):
        turn, cell, now = self.game.turn, named_cell(QUBIC, cell), self.desk.now
        self.desk.run(lambda store: course.computer_moves(store, self.id, turn, cell, now))
        self.desk.wait(6)

    def play_computer(self, moves, voter=2):
        for cell in moves.split():
            if self.game.crowd_to_move:
                self.choose(voter, cell)
                self.desk.wait(30)
            else:
                self.computer_tries(cell)


@pytest.fixture
def channel(desk):
    return Channel(desk)


@pytest.mark.parametrize(
    ("ballots", "winner"),
    [
        ("2:4d4 3:1a1 4:1a1", "1a1"),
        ("2:4d4 3:1a1", "4d4"),
        ("2:4d4 3:1a1 2:4d4", "4d4"),
        ("2:4d4 3:1a1 2:2b2 2:4d4", "1a1"),
        ("2:4d4 3:1a1 3:1a1 3:1a1", "4d4"),
    ],
)
def test_the_most_votes_win_and_then_the_earliest(desk, channel, ballots, winner):
    channel.start()
    for user_id, cell in (ballot.split(":") for ballot in ballots.split()):
        channel.choose(int(user_id), cell)
    desk.wait(30)
    assert channel.moves == winner


@pytest.mark.parametrize(
    ("clock", "voters", "closes_after"),
    [
        ("", [2], 30),
        ("", [2, 3], 50),
        ("", [2, 2], 30),
        ("", [2, 3, 4, 5, 6, 7], 120),
        ("1hour", [2, 3], 3600),
    ],
)
def test_when_a_vote_closes(desk, channel, clock, voters, closes_after):
    channel.start(clock)
    desk.wait(600)
    for number, user_id in enumerate(voters):
        desk.wait(20 * bool(number))
        channel.choose(user_id, ("1a1", "1a2")[number % 2])
    desk.wait(closes_after - 20 * (len(voters) - 1) - 1)
    assert not channel.moves
    desk.wait(1)
    assert channel.moves


@pytest.mark.parametrize("options", ["3t", "5+3", "rated", "3p", "bo3", "world", "thread", "third"])
def test_terms_that_do_not_fit_are_refused(desk, channel, options):
    assert "one unrated game" in desk.refusal(channel.start, options)


def test_it_needs_a_server(desk, channel):
    assert "in a server" in desk.at(0, 5).refusal(channel.start)


def test_the_next_opponent_follows_the_results(desk, channel):
    channel.start()
    channel.play_computer("1a1 2a1 1a2 2a2 1a3 2a3 1a4")
    channel.start("second")
    assert channel.game.level == 1.6
    channel.play_computer("1a1 2a1 1a2 2a2 1a3 2a3 1a4")
    assert "beats the crowd" in channel.text
    channel.start()
    assert channel.game.level == 1.3
    desk.wait(3 * DAY // SECOND)
    channel.start()
    assert channel.game.level == 1.3


def test_a_cell_typed_for_the_last_position_is_no_vote_in_the_next(desk, channel):
    channel.start(against_computer=False)
    channel.choose(2, "1a1")
    desk.wait(30)
    channel.choose(1, "1a2")
    assert "has closed" in desk.refusal(channel.choose, 3, "2b2")


@pytest.mark.parametrize("cheat", [1, 2], ids=["starter", "voter"])
def test_the_computer_waits_while_its_move_would_help_in_a_rated_game(desk, channel, cheat):
    channel.start()
    channel.play_computer("1a1 2b1 1d2 3c4 4b3")
    desk.at(1, 3).start([cheat, 9])
    desk.play("1a1 2b1 1d2 3c4 4b3", [cheat, 9])
    channel.computer_tries("2b2")
    assert channel.game.turn == 5
    assert "too similar to game 1" in channel.text
    desk.ask(9, turns.resign)
    desk.wait(60)
    assert channel.game.waits_for is None
    channel.computer_tries("2b2")
    assert channel.game.turn == 6


def test_nobody_steers_the_crowd_into_their_own_rated_game(desk, channel):
    desk.at(1, 3).start([7, 9])
    desk.play("1a1 2b1 1d2 3c4 4b3", [7, 9])
    desk.at(1, 2)
    channel.start()
    channel.play_computer("1a1 2b1 1d2 3c4")
    assert "too similar to your game 1" in desk.refusal(channel.choose, 7, "4b3")


@pytest.mark.parametrize(
    ("escape", "words"),
    [
        (lambda desk: desk.ask(1, privacy.forget), "**Anonymous** resigned"),
        (lambda desk: desk.wait(DAY // SECOND), "**player1** ran out of time"),
    ],
)
def test_a_challenger_cannot_escape_a_loss(desk, channel, escape, words):
    channel.start(against_computer=False)
    channel.choose(2, "1a1")
    desk.wait(30)
    escape(desk)
    desk.wait(1)
    assert f"The crowd wins: {words}" in channel.text


def test_a_challenger_does_not_lose_on_time_for_a_turn_that_was_never_shown(desk, channel):
    desk.ask(1, starting.start, parse_options("first"), False)
    channel.id = 1
    desk.run(lambda store: course.DUE.run(store, 2 * DAY))
    assert channel.game.ending is None
    desk.run(lambda store: course.DUE.run(store, 3 * DAY))
    assert channel.game.ending is CrowdEnding.LAPSED


def test_a_vote_is_in_ones_data_and_goes_with_it(desk, channel):
    channel.start()
    channel.choose(2, "2b3")
    (row,) = desk.ask(2, own_data.rows, "crowd_votes", 10, 0)
    assert own_data.shown_row("crowd_votes", [voting.ROW_VIEW], row)["cell"] == "2b3"
    desk.wait(6)
    assert "player2" in channel.text
    for user_id in (1, 2):
        desk.ask(user_id, privacy.forget)
    desk.wait(60)
    assert "player2" not in channel.text
    assert (channel.moves, channel.game.ending) == ("", None)
    assert desk.run(lambda store: store.erasure.user_ids()) == []


def test_only_a_game_that_nobody_has_joined_gives_way(desk, channel):
    channel.start("first", against_computer=False)
    channel.start(user_id=2)
    assert channel.id == 1
    desk.wait(600)
    channel.start("1day", user_id=2)
    channel.choose(3, "1a1")
    desk.wait(6000)
    channel.start(user_id=4)
    assert channel.id == 2


def test_only_a_moderator_stops_a_game_in_which_others_have_voted(desk, channel):
    channel.start()
    channel.choose(2, "1a1")
    stop = starting.end, channel.id
    assert "moderator" in desk.refusal(desk.ask, 1, *stop, False, CrowdEnding.STOPPED)
    desk.ask(5, *stop, True, CrowdEnding.STOPPED)
    assert channel.game.ending is CrowdEnding.STOPPED


def test_a_game_is_deleted_a_day_after_its_end_or_with_its_channel(desk, channel):
    channel.start()
    channel.play_computer("1a1 2a1 1a2 2a2 1a3 2a3 1a4")
    desk.wait(DAY // SECOND)
    for table in ("crowd_games", "crowd_members", "crowd_votes", "messages"):
        assert not desk.connection.execute(f"SELECT 1 FROM {table}").fetchall()
    channel.start()
    desk.run(lambda store: places.channel_gone(store, 2, desk.now))
    assert channel.game is None


@pytest.mark.parametrize("pings", [True, False])
def test_the_challenger_is_pinged_only_where_the_server_allows_it(desk, channel, pings):
    desk.ask(1, settings.change, Settings.pings, pings)
    channel.start("first", against_computer=False)
    assert ("<@1>" in channel.text) == pings
