from itertools import combinations, pairwise, product
from math import dist, hypot

import pytest

from bot.game.notation import cell_name
from bot.game.variants import VARIANTS
from renderers import View
from renderers.parts.views import layout_for, small_layout_for
from tests.renderers.pixels import every_board
from tests.renderers.scenes import GAMES, PICTURE_VIEWS, board_of, lines_of


def spots_of(game, view):
    return layout_for(board_of(game), view).charts[0].spots


@pytest.mark.parametrize("game", GAMES)
def test_no_counter_hides_another_or_leaves_the_picture(game):
    board = board_of(game)
    small = [small_layout_for(board)] if board.dimensions == 3 else []
    for layout in small + [layout_for(board, view) for view in PICTURE_VIEWS]:
        spots = [spot for chart in layout.charts for spot in chart.spots]
        for first, second in combinations(spots, 2):
            across = (first.x - second.x) / (first.half_width + second.half_width)
            down = (first.y - second.y) / (first.half_height + second.half_height)
            assert hypot(across, down) > 0.9
        for x, y, half_width, half_height in spots:
            assert half_width < x < layout.width - half_width
            assert half_height < y < layout.height - half_height


@every_board
def test_columns_run_right_and_rows_run_down(game, view):
    spots, geometry = spots_of(game, view), VARIANTS[game].geometry
    for cell, spot in enumerate(spots):
        column, row, *_ = geometry.coordinates(cell)
        if column:
            assert spot.x > spots[cell - 1].x
            assert spot.y == spots[cell - 1].y
        if row:
            assert spot.y > spots[cell - geometry.size].y


@pytest.mark.parametrize(("game", "view"), [*product(GAMES, [View.TOWER]), ("3t-4d", View.GRID)])
def test_stacked_views_keep_lines_straight_and_plane_1_lowest(game, view):
    spots = spots_of(game, view)
    assert spots[0].y > spots[VARIANTS[game].size ** 2].y
    for line in lines_of(game):
        first, *middle, last = (spots[cell] for cell in line)
        for spot in middle:
            area = (spot.x - first.x) * (last.y - first.y) - (spot.y - first.y) * (last.x - first.x)
            assert abs(area) / dist(first[:2], last[:2]) <= 1


@pytest.mark.parametrize("view", PICTURE_VIEWS)
def test_in_four_dimensions_a_line_takes_equal_steps(view):
    spots = spots_of("3t-4d", view)
    for line in lines_of("3t-4d"):
        steps = {(b.x - a.x, b.y - a.y) for a, b in pairwise(spots[cell] for cell in line)}
        assert len(steps) == 1


@pytest.mark.parametrize(("game", "view"), [*product(GAMES, [View.GRID]), ("3t-4d", View.TOWER)])
def test_every_plane_has_coordinates_that_read_on_a_phone(game, view):
    board = board_of(game)
    layout = layout_for(board, view)
    labels = layout.charts[0].labels
    planes = board.size ** (board.dimensions - 2)
    for text in "abcd"[: board.size] + "1234"[: board.size]:
        assert sum(label.text == text for label in labels) >= planes
    assert min(label.font.size for label in labels) * 350 / layout.width >= 9


@pytest.mark.parametrize("game", ["qubic", "3t"])
def test_in_a_tower_each_cell_bears_its_own_name(game):
    layout = layout_for(board_of(game), View.TOWER)
    chart = layout.charts[0]
    assert not {label.text for label in chart.labels} & set("abcd")
    for cell, spot in enumerate(chart.spots):
        gaps = [
            hypot((x - spot.x) / spot.half_width, (y - spot.y) / spot.half_height)
            for x, y in (name.point for name in chart.cell_names)
        ]
        closest = chart.cell_names[gaps.index(min(gaps))]
        assert closest.text == cell_name(VARIANTS[game], cell)[1:]
        assert closest.font.size * 350 / layout.width >= 10


def test_in_the_towers_of_4d_each_cell_stands_over_its_own_letter():
    chart = layout_for(board_of("3t-4d"), View.TOWER).charts[0]
    letters = [label for label in chart.labels if label.text in ("a", "b", "c")]
    for cell, spot in enumerate(chart.spots):
        assert min(letters, key=lambda label: abs(label.point[0] - spot.x)).text == "abc"[cell % 3]


def test_every_peg_is_named_at_its_foot():
    chart = layout_for(board_of("scorefour"), View.TOWER).charts[0]
    for peg, rod in enumerate(chart.pegs):
        closest = min(chart.labels, key=lambda label: dist(label.point, rod.foot))
        assert closest.text == f"{'abcd'[peg % 4]}{peg // 4 + 1}"
    assert len(chart.pegs) == 16
