"""Time and size of every kind of picture: python -m benchmarks.pictures

Each board is set against Pillow saving the same pixels as a default RGB PNG, in the same run.
Exits with 1 if any picture misses its bar.

Live boards come from twelve random games, with every line of 3T claimed.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import product
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

from PIL import Image

from bot.ui.labels import labels
from renderers import (
    Finisher,
    LineStyle,
    Podium,
    Scene,
    Theme,
    View,
    board_png,
    card_png,
    podium_png,
    replay_gif,
    score_png,
    stacking_gif,
)
from renderers.drawing.cache import CACHE
from renderers.drawing.png import BANDS
from tests.renderers.scenes import (
    GAMES,
    PICTURE_VIEWS,
    full_card,
    random_game,
    staged,
    stages_of,
    with_claims,
)

LIVE_RATIO, LIVE_BYTES, NARROWEST = 0.15, 40_000, 700
FINAL_RATIO, FINAL_BYTES = 0.9, 180_000
REPLAY_BYTES = 1_000_000
GAMES_AT_ONCE = 12
MOVES = {"qubic": 30, "scorefour": 30, "3t": 26, "3t-4d": 80}
COMPARED_EVERY = 15
NAMES = "محمد", "さくら", "कृष्ण", "김민준"


class Result(NamedTuple):
    milliseconds: float
    ratio: float
    sizes: list[int]
    width: int

    def __str__(self) -> str:
        return f"{self.milliseconds:.1f} ms, {self.ratio:.2f}×"


def timed(work: Callable[[], object]) -> float:
    """Milliseconds of CPU time."""
    start = process_time()
    work()
    return (process_time() - start) * 1000


def drawn(scene: Scene, view: View, theme: Theme) -> bytes:
    """As the bot posts it: the end of 3T has one picture for all views."""
    if any(stroke.style is LineStyle.CLAIMED for stroke in scene.strokes):
        return score_png(scene, theme)
    return board_png(scene, view, theme)


def measure(scenes: Sequence[Scene], view: View, theme: Theme, compared_every: int) -> Result:
    """Sprites are ready, as on a running bot, but no band has been compressed before."""
    for scene in scenes[::compared_every]:
        drawn(scene, view, theme)
    BANDS.clear()
    times, saves, sizes = [], [], []
    for index, scene in enumerate(scenes):
        start = process_time()
        picture = drawn(scene, view, theme)
        times.append((process_time() - start) * 1000)
        sizes.append(len(picture))
        if index % compared_every == 0:  # In turns, so that a busy machine slows both alike.
            rgb = Image.open(BytesIO(picture)).convert("RGB")
            saves.append(timed(partial(rgb.save, BytesIO(), "PNG")))
    return Result(fmean(times), fmean(times) / fmean(saves), sizes, rgb.width)


def live_scenes(game: str) -> list[Scene]:
    """Games that take turns to move, with two or three players, and every line of 3T claimed."""
    games = [
        with_claims(random_game(game, 2 + (seed % 4 == 3), seed), game)[: MOVES[game]]
        for seed in range(GAMES_AT_ONCE)
    ]
    return [replace(scene, headed=False) for turn in zip(*games, strict=False) for scene in turn]


def final_scenes(game: str) -> list[Scene]:
    """With names in scripts that need shaping."""
    scenes = [staged(game, stages_of(game)[-1], 2 + seed % 2, seed) for seed in range(len(NAMES))]
    return [
        replace(scene, players=(replace(scene.players[0], name=f"{name}{n}"), *scene.players[1:]))
        for n in range(2)
        for scene, name in zip(scenes, NAMES, strict=True)
    ]


def boards() -> Iterator[str]:
    """Prints a row for each game and view, with the worse theme. Yields what missed a bar."""
    print("| game | view | width | live board | median, largest | final picture | largest |")
    print("|---|---|---|---|---|---|---|")
    for game in GAMES:
        playing, ended = live_scenes(game), final_scenes(game)
        for view in PICTURE_VIEWS:
            lives = [measure(playing, view, theme, COMPARED_EVERY) for theme in Theme]
            finals = [measure(ended, view, theme, 3) for theme in Theme]
            live, final = (max(each, key=lambda result: result.ratio) for each in (lives, finals))
            usual = max(median(result.sizes) for result in lives)
            largest, last = (max(max(result.sizes) for result in each) for each in (lives, finals))
            print(
                f"| {game} | {view} | {live.width} px | {live} | {usual / 1000:.0f} KB, "
                f"{largest / 1000:.0f} KB | {final} | {last / 1000:.0f} KB |"
            )
            if live.ratio > LIVE_RATIO or usual > LIVE_BYTES or live.width < NARROWEST:
                yield f"{game} {view}, live"
            if final.ratio > FINAL_RATIO or last > FINAL_BYTES:
                yield f"{game} {view}, final"


def replays() -> Iterator[str]:
    print("\n| replay | moves | slowest view | largest view |\n|---|---|---|---|")
    for game in GAMES:
        scenes, times, sizes = with_claims(random_game(game), game), [], []
        for view, theme in product(PICTURE_VIEWS, Theme):
            start = process_time()
            sizes.append(len(replay_gif(scenes, view, theme)))
            times.append(process_time() - start)
        print(f"| {game} | {len(scenes)} | {max(times):.2f} s | {max(sizes) / 1000:.0f} KB |")
        if max(sizes) >= REPLAY_BYTES:
            yield f"{game} replay: {max(sizes)} bytes"


def others() -> None:
    finishers = tuple(Finisher(rank, f"player{rank}", "3 points") for rank in (1, 2, 3))
    pictures = {
        "profile card": partial(card_png, full_card()),
        "podium": partial(podium_png, Podium("Cup", "Qubic", finishers, labels())),
        "stacking planes, the first time": partial(stacking_gif, staged("qubic", "won")),
    }
    print("\n| picture | time | size |\n|---|---|---|")
    for name, draw in pictures.items():
        milliseconds = timed(partial(draw, Theme.DARK))
        print(f"| {name} | {milliseconds:.0f} ms | {len(draw(Theme.DARK)) / 1000:.0f} KB |")


def main() -> int:
    first = timed(partial(board_png, staged("qubic", "early"), View.GRID, Theme.DARK))
    misses = [*boards(), *replays()]
    others()
    held = (CACHE.currsize + BANDS.currsize) / 2**20
    print(
        f"\nFirst board after a start: {first:.0f} ms. Caches after all of these: {held:.1f} MiB."
    )
    for miss in misses:
        print("Missed:", miss)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
