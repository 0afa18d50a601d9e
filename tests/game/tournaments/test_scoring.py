import pytest

from bot.game.tournaments.scoring import (
    Format,
    Played,
    Score,
    Tally,
    arena_standings,
    medals,
    swiss_standings,
)

WINS, LOSES, DRAW = Score.FIRST_WINS, Score.SECOND_WINS, Score.DRAW


def table(format, size, *results):
    players, played = range(1, size + 1), [Played(*each) for each in results]
    if format is Format.ARENA:
        found = arena_standings(map(Tally, players), played)
    else:
        found = swiss_standings(players, played)
    return [(each.rank, each.player, each.points) for each in found]


@pytest.mark.parametrize(
    ("scores", "points"),
    [
        ([WINS] * 4, 2 + 2 + 4 + 4),
        ([WINS, WINS, DRAW, WINS], 2 + 2 + 2 + 2),
        ([WINS, WINS, LOSES, WINS], 2 + 2 + 0 + 2),
        ([WINS, WINS, Score.SECOND_FORFEITS, WINS], 2 + 2 + 2 + 4),
        ([WINS, Score.SECOND_FORFEITS, WINS], 2 + 2 + 2),
        ([WINS, WINS, Score.IDLE_DRAW, WINS], 2 + 2 + 0 + 2),
        ([WINS, WINS, Score.VOID, WINS], 2 + 2 + 0 + 4),
    ],
)
def test_a_streak_doubles_points_won_on_the_board(scores, points):
    assert table(Format.ARENA, 2, *((1, 2, each) for each in scores))[0] == (1, 1, points)


def test_a_swiss_tie_goes_to_the_one_with_stronger_opponents():
    results = (1, 2, WINS, 1), (3, 4, WINS, 1), (4, 2, WINS, 2), (1, 3, DRAW, 2)
    assert table(Format.SWISS, 4, *results)[:2] == [(1, 3, 3), (2, 1, 3)]


@pytest.mark.parametrize(
    ("ranks", "won"),
    [
        ([1, 2, 3, 4], [1, 2, 3]),
        ([1, 1, 3, 4], [1, 1, 2]),
        ([1, 3, 4, 4, 6], [1, 2, 3, 3]),
        ([1, 1, 1, 1, 5], [1, 1, 1, 1]),
    ],
)
def test_no_metal_is_passed_over(ranks, won):
    contenders = [Tally(player, rank, points=1, games=1) for player, rank in enumerate(ranks)]
    assert list(medals(contenders).values()) == won


def test_a_medal_needs_a_game_on_the_board():
    assert medals([Tally(1, 1, points=4), Tally(2, 2, points=2, games=2)]) == {2: 1}


def test_then_to_the_one_who_won_as_second():
    results = (1, 2, WINS), (4, 3, LOSES)
    assert table(Format.SWISS, 4, *results)[:2] == [(1, 3, 2), (2, 1, 2)]


def test_an_arena_tie_goes_to_more_wins_and_then_to_fewer_games():
    results = (1, 4, DRAW), (1, 5, DRAW), (2, 6, WINS), (2, 7, LOSES), (3, 6, WINS), (7, 6, WINS)
    assert [player for _, player, _ in table(Format.ARENA, 7, *results)[1:4]] == [3, 2, 1]
