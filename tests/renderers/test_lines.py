import random
from dataclasses import replace
from itertools import combinations, pairwise, product
from math import dist

import pytest

from bot.game.geometry import CUBE, PLANE
from bot.game.variants import VARIANTS
from renderers import LineStyle, Stroke, Theme, View, board_png
from renderers.drawing.colours import THEMES
from tests.renderers.pixels import (
    DARK,
    box_of,
    changed_box,
    count_of,
    every_board,
    every_theme,
    face_colour,
    opened,
    picture_of,
    spots_of,
)
from tests.renderers.scenes import (
    GAMES,
    PICTURE_VIEWS,
    empty_scene,
    lines_of,
    random_game,
    staged,
    with_counters,
)


def is_tower(game, view):
    return view is View.TOWER or (game, view) == ("3t-4d", View.ROW)


def is_flat(game, line):
    return not {PLANE, CUBE}.intersection(VARIANTS[game].geometry.axes(line))


@pytest.mark.parametrize("view", PICTURE_VIEWS)
@pytest.mark.parametrize("game", ["qubic", "scorefour", "3t", "3t-4d"])
def test_a_winning_line_is_blue_from_cell_to_cell(game, view):
    red, green, blue = DARK.win
    assert blue > green > red
    drawn = [line for line in lines_of(game) if is_tower(game, view) or is_flat(game, line)]
    for line in random.Random(1).sample(drawn, 12):
        scene = with_counters(empty_scene(game, strokes=(Stroke(line),)), dict.fromkeys(line, 1))
        picture, spots = picture_of(scene, view), spots_of(scene, view)
        for first, second in pairwise(spots[cell] for cell in line):
            halfway = (first.x + second.x) // 2, (first.y + second.y) // 2
            centre = scene.board.centre
            if centre in (None, *line) or dist(halfway, spots[centre][:2]) > 50:
                assert picture.getpixel(halfway) == DARK.win, line


def face_of(picture, spot):
    """The middle of a counter, where its letter is."""
    return picture.crop(
        box_of(spot._replace(half_width=spot.half_width // 2, half_height=spot.half_height // 2))
    )


@every_board
@pytest.mark.parametrize("style", LineStyle)
def test_a_line_passes_beneath_counters_that_are_not_on_it(game, view, style):
    full = replace(staged(game, "full", players=3), last_moves=(), landings=())
    # Against a row, which crosses nothing, since any line changes how other counters look.
    row = lines_of(game)[0]
    assert row[1] - row[0] == 1
    before = picture_of(replace(full, strokes=(Stroke(row, style, 0),)), view)
    spots = spots_of(full, view)
    faces = [face_of(before, spot) for spot in spots]
    for line in random.Random(2).sample(lines_of(game), 8):
        after = picture_of(replace(full, strokes=(Stroke(line, style, 0),)), view)
        for cell, spot in enumerate(spots):
            held = full.owners[cell] is not None or cell == full.board.centre
            if held and cell not in (*line, *row):
                assert faces[cell] == face_of(after, spot), (line, cell)


def test_a_line_breaks_off_short_of_a_counter_that_it_passes():
    scene = empty_scene("3t-4d", strokes=(Stroke((12, 39, 66)),))
    picture = picture_of(with_counters(scene, {13: 0}), View.TOWER)
    x, y, half_width, _ = spots_of(scene, View.TOWER)[13]
    blue = [picture.getpixel((x + half_width + off, y)) == DARK.win for off in (1, 8)]
    assert blue == [False, True]


@pytest.mark.parametrize(
    ("game", "view"), [case for case in product(GAMES, PICTURE_VIEWS) if not is_tower(*case)]
)
@pytest.mark.parametrize("style", [LineStyle.WIN, LineStyle.THREAT])
def test_flat_planes_only_ring_and_number_a_line_through_them(game, view, style):
    through = [line for line in lines_of(game) if not is_flat(game, line)]
    before = picture_of(empty_scene(game, strokes=(Stroke((0,), style),)), view)
    spots = spots_of(empty_scene(game), view)
    for line in random.Random(3).sample(through, 6):
        after = picture_of(empty_scene(game, strokes=(Stroke(line, style),)), view)
        boxes = [box_of(spots[cell], margin=12) for cell in line]
        assert len({after.crop(box).crop((0, 0, 30, 30)).tobytes() for box in boxes}) == len(line)
        for box in (*boxes, box_of(spots[0], margin=12)):
            after.paste(before.crop(box), box)
        if (game, view) == ("3t", View.GRID):  # Its small tower has the line.
            after.paste(before.crop((0, 420, 400, 830)), (0, 420))
        assert changed_box(before, after) is None


def test_the_last_picture_of_3t_keeps_to_the_view():
    scene = staged("3t", "final")
    assert len({board_png(scene, view, Theme.DARK) for view in PICTURE_VIEWS}) == 3


@every_board
def test_nothing_is_blue_without_a_stroke(game, view):
    # These boards are full of complete lines, which a picture must not give away.
    assert count_of(picture_of(staged(game, "full"), view), DARK.win) == 0


def test_a_slanting_line_has_no_gaps():
    line = (0, 21, 42, 63)
    scene = empty_scene("qubic", strokes=(Stroke(line),))
    picture, spots = picture_of(scene, View.TOWER), spots_of(scene, View.TOWER)
    for first, second in pairwise(spots[cell] for cell in line):
        for step in range(80, 921):
            point = tuple(
                int(a + (b - a) * step / 1000) for a, b in zip(first[:2], second[:2], strict=True)
            )
            assert picture.getpixel(point) == DARK.win


def final_scene(*strokes):
    owners = {cell: 0 for stroke in strokes for cell in stroke.cells if cell != 13}
    return with_counters(empty_scene("3t", strokes=strokes), owners)


def halfway_colours(picture, first, second):
    return [
        picture.getpixel(
            (
                round(first.x + (second.x - first.x) * step / 100),
                round(first.y + (second.y - first.y) * step / 100),
            )
        )
        for step in range(40, 61)
    ]


@every_theme
@pytest.mark.parametrize("style", [LineStyle.CLAIMED, LineStyle.MISSED])
@pytest.mark.parametrize("seat", range(3))
def test_a_claimed_or_missed_line_has_its_owners_colour(theme, style, seat):
    scene = empty_scene("3t", 3, strokes=(Stroke((0, 9, 18), style, seat),))
    picture, spots = picture_of(scene, View.TOWER, theme), spots_of(scene, View.TOWER)
    sides = THEMES[theme].sides
    assert min(dist(*pair) for pair in combinations(sides, 2)) > 80
    assert sides[seat] in halfway_colours(picture, spots[0], spots[9])


def test_a_missed_line_is_dots_on_an_unbroken_thread():
    scene = final_scene(Stroke((1, 13, 25), LineStyle.MISSED, 0))
    picture, spots = picture_of(scene, View.TOWER), spots_of(scene, View.TOWER)
    widths = [
        count_of(picture.crop((0, y, picture.width, y + 1)), DARK.sides[0])
        for y in range(spots[13].y + 50, spots[1].y - 50)
    ]
    assert 1 <= min(widths) <= 3
    assert 5 <= max(widths) <= 8


def test_lines_on_one_track_run_side_by_side():
    lines = (0, 27, 54), (1, 28, 55), (2, 28, 54)
    scene = empty_scene(
        "3t-4d",
        3,
        strokes=tuple(Stroke(line, LineStyle.CLAIMED, n) for n, line in enumerate(lines)),
    )
    picture, spots = picture_of(scene, View.TOWER), spots_of(scene, View.TOWER)
    across = [picture.getpixel((spots[2].x + 70, spots[2].y + down)) for down in range(-20, 21)]
    for index in range(3):
        assert sum(dist(colour, DARK.sides[index]) < 8 for colour in across) >= 6


def test_a_missed_line_leaves_black_and_white_counters_their_colours():
    scene = with_counters(
        empty_scene("qubic", strokes=(Stroke((0, 1, 2, 3), LineStyle.MISSED),)), {20: 0, 21: 1}
    )
    picture, spots = picture_of(scene), spots_of(scene, View.GRID)
    assert sum(face_colour(picture, spots[20])) < 150 < 550 < sum(face_colour(picture, spots[21]))


def test_a_claim_in_four_dimensions_leaves_the_other_counters_plain_to_see():
    scene = random_game("3t-4d")[30]
    line = lines_of("3t-4d")[0]
    before, after = (
        opened(board_png(replace(scene, strokes=strokes), View.GRID, Theme.DARK))
        for strokes in ((), (Stroke(line, LineStyle.WIN, 0),))
    )
    for cell, spot in enumerate(spots_of(scene, View.GRID)):
        if cell not in line:
            assert dist(face_colour(before, spot), face_colour(after, spot)) < 20
