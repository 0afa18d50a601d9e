from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from renderers import Stroke, Theme, View, board_png, replay_gif
from renderers.drawing.colours import THEMES
from tests.renderers.pixels import changed_box, count_of, opened
from tests.renderers.scenes import GAMES, final, lines_of, random_game, with_claims, won


def frames_of(data):
    return ImageSequence.Iterator(Image.open(BytesIO(data)))


@pytest.mark.parametrize("view", [View.GRID, View.TOWER])
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_under_a_megabyte(game, view):
    scenes = with_claims(random_game(game), game)
    data = replay_gif(scenes, view, Theme.DARK)
    assert len(data) < 1_000_000
    assert Image.open(BytesIO(data)).n_frames == len(scenes)


@pytest.mark.parametrize("theme", Theme)
def test_each_frame_is_the_board_and_the_last_is_held(theme):
    scenes = random_game("scorefour")[:9]
    scenes += [scenes[-1], won(scenes[-1], "scorefour", (0, 1, 2, 3))]
    pauses = []
    for frame, scene in zip(frames_of(replay_gif(scenes, View.TOWER, theme)), scenes, strict=True):
        assert (
            changed_box(
                frame.convert("RGB"),
                opened(board_png(replace(scene, turn=None), View.TOWER, theme)),
            )
            is None
        )
        pauses.append(frame.info["duration"])
    assert pauses[-1] >= 4 * max(pauses[:-1])


def test_a_frame_with_lines_is_the_same_as_its_board():
    scenes = [replace(scene, turn=None, last_moves=()) for scene in random_game("3t")[-2:]]
    last = final(scenes[-1], "3t")
    scenes += [replace(last, strokes=last.strokes[:2]), last]
    for frame, scene in zip(
        frames_of(replay_gif(scenes, View.TOWER, Theme.DARK)), scenes, strict=True
    ):
        board = opened(board_png(scene, View.TOWER, Theme.DARK))
        assert changed_box(frame.convert("RGB"), board) is None


def test_too_many_lines_give_way_to_the_size_limit():
    strokes = [Stroke(line) for line in lines_of("3t-4d")]
    scenes = [
        replace(scene, strokes=tuple(strokes[number::50]))
        for number, scene in enumerate(random_game("3t-4d"))
    ]
    data = replay_gif(scenes, View.GRID, Theme.DARK)
    assert len(data) < 1_000_000
    animation = Image.open(BytesIO(data))
    animation.seek(len(scenes) - 1)
    assert count_of(animation.convert("RGB"), THEMES[Theme.DARK].win) > 1000


def test_a_replay_needs_a_scene():
    with pytest.raises(ValueError, match="at least one"):
        replay_gif([], View.GRID, Theme.DARK)
