"""Whole tournaments, with people who come and go and a bot that stops."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.game.errors import Refusal
from bot.game.events import EventKind
from bot.game.tournaments.scoring import Score, Tally, arena_standings
from bot.service.delivery import places
from bot.service.people import privacy
from bot.service.play import offers, turns
from bot.service.tournaments import attendance, editing, entering, organising, standings
from tests.service.tournaments.hall import ORGANISER

SCORES = {(1, 2): Score.FIRST_WINS, (2, 1): Score.SECOND_WINS, (1, 1): Score.DRAW}
CALLED = (
    "SELECT user_id FROM fixtures JOIN entrants ON number = second"
    " WHERE roll_call = 'called' AND score IS NULL"
)
EDITS = ("2 rounds", "3 rounds", "5 rounds", "4m", "7m", "1+0", '"Cup"')


def finish(hall, game, chance):
    game = hall.move(game, 2 - min(2, len(game.state.position.moves)))
    if chance.random() < 0.2:
        for user_id in game.people.values():
            hall.ask_in(game, user_id, offers.offer, EventKind.DRAW)
    else:
        hall.ask_in(game, game.people[chance.randrange(2)], turns.resign)


def remove(hall, user_id):
    hall.desk.ask(ORGANISER, entering.remove, None, user_id)
    hall.removed.add(user_id)


def upset(hall, game, chance, size):
    desk, player, anybody = hall.desk, game.people[chance.randrange(2)], chance.randint(1, size + 2)
    thread_id = game.row.place.channel_id if game.row.place.parent_id else 99
    happenings = (
        lambda: desk.ask(anybody, entering.leave, None),
        lambda: desk.ask(anybody, entering.pause, None),
        lambda: desk.ask(anybody, privacy.forget),
        lambda: desk.run(lambda store: store.blocks.add(player, anybody, "")),
        lambda: desk.ask(ORGANISER, turns.end, game.id),
        lambda: desk.run(lambda store: places.channel_gone(store, thread_id, desk.now)),
        lambda: hall.ask_in(game, player, turns.abort),
        lambda: hall.join(anybody),
        lambda: hall.join(anybody),
        lambda: hall.restart(chance.choice([1, 600, 90_000])),
        lambda: hall.gone.add(anybody),
        lambda: remove(hall, anybody),
        lambda: desk.ask(ORGANISER, editing.edit, None, chance.choice(EDITS)),
        lambda: chance.random() < 0.1 and desk.ask(ORGANISER, organising.finish, None),
        lambda: hall.move(game),
        lambda: hall.wait(chance.choice([10, 10, 130])),
    )
    with suppress(Refusal):
        chance.choice(happenings)()


def simulate(hall, terms, size, seed, trouble):
    chance = random.Random(f"{terms} {size} {seed}")
    hall.begin(terms, size)
    hall.removed = set()
    for _ in range(2000):
        if not hall.tournament.live:
            return
        games = hall.games
        seated = Counter(user for game in games for user in game.people.values())
        assert max(seated.values(), default=1) == 1
        assert hall.removed.isdisjoint(seated)
        called = hall.desk.connection.execute(CALLED).fetchall()
        assert games or hall.tournament.format == "arena", "the round has stalled"
        for (user_id,) in called:
            if user_id and chance.random() < 0.5:
                hall.desk.ask(user_id, attendance.answer_roll_call, hall.id)
        if games and chance.random() < trouble:
            upset(hall, chance.choice(games), chance, size)
        else:
            for game in chance.sample(games, -(-len(games) // 2)):
                finish(hall, game, chance)
        hall.wait(15)
    pytest.fail("it never ended")


def check_results(hall):
    """Each finished game is counted once, as it ended, and the podium is told once."""
    query = hall.desk.connection.execute
    counted = dict(query("SELECT game_id, score FROM fixtures WHERE game_id"))
    assert not query("SELECT 1 FROM fixtures WHERE score IS NULL").fetchall()
    for game in hall.desk.games():
        if game["ending"] == "forfeit":
            assert counted[game["id"]] == Score.forfeit(*(rank == 2 for rank in game["ranks"]))
        if game["status"] == "finished" and game["ending"] != "forfeit":
            idle = game["ending"] == "agreed" and hall.tournament.format == "arena"
            assert counted[game["id"]] == (
                Score.IDLE_DRAW if idle else SCORES[tuple(game["ranks"])]
            )
    assert [post.topic for post, _ in hall.desk.told].count("podium") == 1
    points = [row.tally.points for row in hall.table.rows]
    assert points == sorted(points, reverse=True)
    winners = [row for row in hall.table.rows if row.entrant.trophy]
    assert not any(row.entrant.removed for row in winners)
    metals = {row.entrant.trophy for row in winners}
    assert metals == set(range(1, len(metals) + 1)) and all(row.tally.games for row in winners)


@pytest.mark.parametrize("trouble", [0, 0.4])
@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 7, 9, 12, 17])
def test_swiss(hall, size, trouble):
    terms = ("swiss 4 rounds 5+3", "swiss 4 rounds 1day nothread", "swiss 3 rounds 3t")[size % 3]
    simulate(hall, terms, size, 0, trouble)
    check_results(hall)
    seatings = [each[:2] for each in hall.results]
    assert len(seatings) == len(set(seatings)), "a pair met twice, or somebody had two byes"
    assert all((second, first) in seatings for first, second in seatings if second)
    if not trouble:
        rounds = hall.tournament.rounds
        assert rounds == min(int(terms.split()[1]), size - 1 + size % 2)
        assert sum(hall.points.values()) == 4 * rounds * -(-size // 2)


@pytest.mark.parametrize("trouble", [0, 0.4])
@pytest.mark.parametrize("size", [2, 3, 6, 11])
def test_arena(hall, size, trouble, monkeypatch):
    monkeypatch.setattr(standings, "ROUNDS_BETWEEN_SUBTOTALS", 2)
    simulate(hall, "arena 5m 3+2", size, 0, trouble)
    check_results(hall)
    from_scratch = arena_standings(map(Tally, hall.points), hall.results)
    assert [row.tally for row in hall.table.rows] == from_scratch
    if not trouble:
        assert hall.desk.connection.execute("SELECT round FROM arena_subtotals").fetchone()
        firsts, seconds = (Counter(each[seat] for each in hall.results) for seat in (0, 1))
        assert all(firsts[n] >= 2 >= abs(firsts[n] - seconds[n]) for n in range(1, size + 1))
