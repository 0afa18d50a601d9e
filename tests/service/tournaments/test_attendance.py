"""Blocks, the absent, and those who have left the server."""

import pytest

from bot.service.tournaments import attendance, entering

DAY = 24 * 3600


def block(desk, user_id, *others):
    desk.run(lambda store: [store.blocks.add(user_id, other, "") for other in others])


def trophies(hall):
    return {row.entrant.number: row.entrant.trophy for row in hall.table.rows if row.entrant.trophy}


@pytest.mark.parametrize(("terms", "size"), [("swiss", 8), ("swiss", 4)])
def test_blocks_change_no_pairing(hall, desk, terms, size):
    results = []
    for _ in range(2):
        hall.begin(terms, size)
        hall.play_out()
        results.append(hall.results)
        block(desk, size // 2 + 1, *range(1, size // 2 + 1))
    assert results[0] == results[1]


def test_only_the_blocker_is_told_and_an_arena_pairs_them(hall, desk):
    block(desk, 1, 2, 9)
    block(desk, 3, 2)
    hall.begin("arena 30m", 2)
    told = [desk.ask(user_id, attendance.blocked_entrants, hall.id) for user_id in (1, 2, 3)]
    assert [[entrant.user_id for entrant in blocked] for blocked in told] == [[2], [], []]
    assert hall.pairs == [(1, 2)]


@pytest.mark.parametrize(
    ("terms", "seconds"),
    [("swiss 10+5", 300), ("swiss 30s", 30), ("swiss 2days", 2 * DAY), ("arena 30m", 120)],
)
@pytest.mark.parametrize("comes", [True, False])
def test_a_second_mover_wins_by_forfeit_only_if_they_came(hall, desk, terms, seconds, comes):
    hall.begin(terms, 2)
    hall.wait(seconds // 2)
    assert [reply.pings for reply in hall.told("Tap the button")] == [{2}]
    assert "not waiting" in desk.refusal(desk.ask, 1, attendance.answer_roll_call, hall.id)
    hall.restart(DAY)
    if comes:
        desk.ask(2, attendance.answer_roll_call, hall.id)
    hall.wait(seconds // 2)
    assert desk.games()[0]["ranks"] == ([2, 1] if comes else None)
    assert hall.points == {1: 0, 2: comes * (4 if "swiss" in terms else 2)}
    assert hall.presence == {1: "withdrawn", 2: "in" if comes else "withdrawn"}
    assert "not waiting" in desk.refusal(desk.ask, 2, attendance.answer_roll_call, hall.id)


def test_leaders_who_both_miss_the_last_round_get_nothing_for_it(hall):
    hall.begin("swiss 2 rounds 30+0", 4)
    for loser in (3, 3, 4, 4, 4, 4):
        hall.lose(loser)
    hall.wait(600)
    assert (hall.tournament.stage, hall.points) == ("finished", {1: 4, 2: 4, 3: 4, 4: 0})


def test_a_bye_alone_wins_no_medal_and_leaves_no_gap(hall):
    hall.begin("swiss 1 round", 3)
    for loser in (1, 2):
        hall.lose(loser)
    assert trophies(hall) == {1: 1, 2: 1}


def test_somebody_who_has_left_the_server_is_not_paired(hall):
    hall.begin("swiss 2 rounds 2days", 4)
    hall.gone = None
    hall.play_out()
    assert hall.tournament.round == 1
    hall.gone = {4}
    hall.wait()
    assert (hall.pairs, hall.presence[4]) == ([(1, 2)], "withdrawn")


def test_a_round_is_paired_even_if_discord_does_not_say_who_has_left(hall):
    hall.begin("swiss 2 rounds 2days", 4)
    hall.gone = None
    hall.play_out()
    hall.wait(120)
    assert len(hall.pairs) == 2


@pytest.mark.parametrize(("moves", "points"), [(0, 4), (1, 4), (2, 0)])
def test_nobody_waits_for_the_first_move_of_somebody_who_has_left(hall, moves, points):
    hall.begin("swiss 2days", 2)
    hall.move(hall.game_of(1), moves)
    hall.gone = {2}
    hall.wait()
    assert hall.points == {1: points, 2: 0}


@pytest.mark.parametrize(("rounds_played", "dropped"), [(1, True), (2, False)])
def test_a_round_robin_drops_somebody_who_played_under_half(hall, desk, rounds_played, dropped):
    hall.begin("swiss round robin", 5)
    while (
        sum(row.tally.games for row in hall.table.rows if row.entrant.number == 2)
        < 2 * rounds_played
    ):
        hall.lose(max(hall.pairs[0]))
    desk.ask(2, entering.leave, None)
    hall.wait()
    hall.play_out()
    assert [row.tally.dropped for row in hall.table.rows] == [False] * 4 + [dropped]
    if dropped:
        assert hall.points == {1: 16, 3: 12, 4: 8, 5: 4, 2: 0}
