import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path
from statistics import median

import pytest

from renderers import Marks, Player, Theme, View, board_png
from renderers.drawing.colours import COUNTER_COLOURS, INK, LETTERED_COLOURS
from tests.renderers.pixels import (
    DARK,
    box_of,
    changed_box,
    count_of,
    every_board,
    every_theme,
    face_colour,
    nearest,
    opened,
    phone_contrast,
    picture_of,
    spots_of,
)
from tests.renderers.scenes import (
    GAMES,
    PICTURE_VIEWS,
    empty_scene,
    lines_of,
    random_game,
    review,
    staged,
    with_counters,
    won,
)


@every_board
@every_theme
@pytest.mark.parametrize("players", [2, 3])
def test_every_cell_shows_its_owner(game, view, theme, players):
    scenes = random_game(game, players, seed=5)
    scene = replace(scenes[len(scenes) * 3 // 4], last_moves=(), landings=())
    picture, empty = (
        picture_of(shown, view, theme)
        for shown in (scene, replace(scene, owners=(None,) * len(scene.owners)))
    )
    bodies = COUNTER_COLOURS if scene.board.marks is Marks.COUNTERS else LETTERED_COLOURS
    choices = dict(enumerate(bodies))
    for cell, spot in enumerate(spots_of(scene, view)):
        colour = face_colour(picture, spot)
        seen = None if colour == face_colour(empty, spot) else nearest(colour, choices)
        assert seen == scene.owners[cell], cell


@every_board
@every_theme
def test_width_and_bytes(game, view, theme):
    for stage in ("early", "full", "won"):
        data = board_png(staged(game, stage, players=3), view, theme)
        assert opened(data).width >= 700
        assert len(data) <= 60_000


@every_board
def test_the_busiest_board_stays_under_60_kb(game, view):
    scene = won(
        staged(game, "full", players=3),
        game,
        max(lines_of(game), key=lambda line: line[-1] - line[0]),
    )
    players = tuple(
        Player(name, 88) for name in ("Qwertzuiop Asdfgh", "Åßç δέλτα Жук 1234", "MNBVCXY lkjhg")
    )
    scene = replace(
        scene, players=players, title="Score Four · game 98765", caption="Won after 63 moves, rated"
    )
    assert len(board_png(scene, view, Theme.DARK)) <= 60_000


@pytest.mark.parametrize(("game", "view"), list(product(GAMES, [View.GRID, View.TOWER])))
def test_a_live_board_is_about_square_small_and_without_names(game, view):
    scenes = [replace(scene, headed=False) for scene in random_game(game)[:31]]
    files = [board_png(scene, view, Theme.DARK) for scene in scenes[::3]]
    width, height = opened(files[0]).size
    assert width >= 700
    assert 0.8 <= height / width <= 1.05
    assert median(map(len, files)) <= 40_000
    assert board_png(replace(scenes[0], players=(), title=""), view, Theme.DARK) == files[0]


@pytest.mark.parametrize(("game", "view"), list(product(GAMES, [View.GRID, View.TOWER])))
@every_theme
def test_seats_differ_in_greyscale_on_a_phone(game, view, theme):
    scene, cell = empty_scene(game, players=3), 5
    pictures = [
        picture_of(with_counters(scene, {cell: seat}), view, theme) for seat in (None, 0, 1, 2)
    ]
    for first, second in combinations(pictures, 2):
        assert phone_contrast(first, second, spots_of(scene, view)[cell]) > 14


@pytest.mark.parametrize("view", PICTURE_VIEWS)
@pytest.mark.parametrize(
    "change", [{"last_moves": (22,)}, {"highlights": (22,)}, {"numbers": ((22, 12),)}]
)
def test_a_marker_changes_its_own_cell_only(view, change):
    scene = with_counters(empty_scene("qubic"), {22: 0})
    left, top, right, bottom = changed_box(
        picture_of(scene, view), picture_of(replace(scene, **change), view)
    )
    limits = box_of(spots_of(scene, view)[22], margin=12)
    assert limits[0] <= left < right <= limits[2]
    assert limits[1] <= top < bottom <= limits[3]


@pytest.mark.parametrize("view", PICTURE_VIEWS)
def test_landings_are_marked_where_counters_would_land(view):
    scene = staged("scorefour", "early")
    marked, bare = picture_of(scene, view), picture_of(replace(scene, landings=()), view)
    spots = spots_of(scene, view)
    changed = [
        cell
        for cell, spot in enumerate(spots)
        if marked.getpixel(spot[:2]) != bare.getpixel(spot[:2])
    ]
    assert changed == list(scene.landings)


def test_the_small_tower_repeats_the_position():
    scene = replace(staged("3t", "early"), last_moves=())
    picture, spots = picture_of(scene), spots_of(scene, View.GRID, chart=1)
    for cell, owner in enumerate(scene.owners):
        if owner is not None:
            assert (
                nearest(face_colour(picture, spots[cell]), dict(enumerate(LETTERED_COLOURS)))
                == owner
            )


@pytest.mark.parametrize("game", ["3t", "3t-4d"])
def test_the_centre_is_lettered(game):
    scene = empty_scene(game)
    centre = picture_of(scene).crop(box_of(spots_of(scene, View.GRID)[scene.board.centre]))
    assert count_of(centre, INK) > 600
    assert count_of(centre, (254, 254, 254)) > 200


def test_a_review_shows_threats_and_hints_in_their_colours():
    picture = picture_of(review())
    assert count_of(picture, DARK.threat) > 3000
    assert count_of(picture, DARK.hint) > 500


def test_threads_draw_the_same_pictures():
    jobs = [
        (staged(game, "won"), view, theme)
        for game, view, theme in product(GAMES, PICTURE_VIEWS, Theme)
    ]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda job: board_png(*job), jobs * 2))
    assert together == [board_png(*job) for job in jobs] * 2


def test_drawing_does_not_load_numpy():
    program = (
        "import sys; from renderers import *; from bot.ui.labels import labels;"
        "board_png(Scene(Board(4, 3, Marks.COUNTERS), (0,) * 64, labels()),"
        "View.GRID, Theme.DARK);"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)
