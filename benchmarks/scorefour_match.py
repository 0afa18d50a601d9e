"""`python -m benchmarks.scorefour_match`: level 6 in Score Four against that of an earlier commit.

The rival is taken from git and asked through its `engine` command. Both sides' clocks are lifted,
so each spends all of its nodes however busy the machine is, and time is the CPU time measured.
Each opening of 2 to 4 random moves is played to the end from both seats. Games are kept in a
file, so a run that is stopped goes on from there.
Linux only. Prints a Markdown table, and exits with 1 if the score is under `--bar`.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import islice
from math import sqrt
from pathlib import Path
from random import Random
from shutil import unpack_archive
from statistics import NormalDist, fmean
from time import process_time

from bot.engine import meter
from bot.engine.levels import LEVELS, TOP_LEVEL
from bot.engine.scorefour.board import SYMMETRIES
from bot.engine.scorefour.player import best_move, warm_up
from bot.game.geometry import mask_of
from bot.game.notation import cell_name, named_cell
from bot.game.position import Position
from bot.game.variants import SCORE_FOUR

RIVAL = "372c706"
SEED = 1
NO_CLOCK = 86_400
RIVAL_COMMAND = """
import bot.cli, bot.engine.meter, bot.engine.scorefour.search
bot.engine.meter.LEAST_SECONDS = {seconds}
bot.engine.scorefour.search.NODES_PER_SECOND *= {effort}
bot.cli.main()
"""

Answer = tuple[int, float]
"""The cell, and the CPU seconds that it took."""


@dataclass
class Game:
    effort: float
    opening: list[int]
    seat: int
    answers: list[Answer]
    """By both sides in turn."""
    score: float

    def seconds(self, seat: int) -> list[float]:
        return [seconds for _, seconds in self.answers[(seat - len(self.opening)) % 2 :: 2]]


class Rival:
    """Its answers repeat, so those in earlier games are not asked for again."""

    def __init__(self, process: subprocess.Popen[str], games: list[Game]) -> None:
        self._process = process
        self._known: dict[tuple[int, ...], Answer] = {}
        self.answer(Position.start(SCORE_FOUR))  # It compiles its kernels.
        for game in games:
            moves = tuple(game.opening)
            for answer in game.answers:
                if len(moves) % 2 != game.seat:
                    self._known[moves] = answer
                moves += (answer[0],)

    def answer(self, position: Position) -> Answer:
        if position.moves in self._known:
            return self._known[position.moves]
        started = self._cpu_seconds()
        names = (cell_name(SCORE_FOUR, cell) for cell in position.moves)
        print(*names, file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline())
        return named_cell(SCORE_FOUR, reply["move"]), self._cpu_seconds() - started

    def _cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def rival_process(folder: Path, effort: float) -> Iterator[subprocess.Popen[str]]:
    source = folder.resolve() / RIVAL
    if not source.exists():
        archive = source.with_suffix(".tar")
        subprocess.run(["git", "archive", "-o", archive, RIVAL, "bot", "renderers"], check=True)
        unpack_archive(archive, source)
    options = "engine", "--variant", "scorefour", "--level", "6", "--seed", str(SEED)
    with subprocess.Popen(
        [sys.executable, "-c", RIVAL_COMMAND.format(seconds=NO_CLOCK, effort=effort), *options],
        cwd=source,
        env=os.environ | {"PYTHONPATH": str(source)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield process


def openings() -> Iterator[list[int]]:
    """No two are the same position, even turned or mirrored."""
    rng, seen = Random(SEED), set()
    while True:
        position = Position.start(SCORE_FOUR)
        for _ in range(rng.randint(2, 4)):
            position = position.play(rng.choice(position.legal_moves()))
        images = ([symmetry[cell] for cell in position.moves] for symmetry in SYMMETRIES)
        key = min((mask_of(image[::2]), mask_of(image[1::2])) for image in images)
        if key not in seen:
            seen.add(key)
            yield list(position.moves)


def own_answer(position: Position, effort: float) -> Answer:
    started, rng = process_time(), Random(f"{SEED} {position.moves}")
    cell, _ = best_move(position, LEVELS[TOP_LEVEL].seconds * effort, rng)
    return cell, process_time() - started


def play(opening: list[int], seat: int, effort: float, rival: Rival) -> Game:
    position, answers = Position.start(SCORE_FOUR, 2, opening), []
    while (turn := position.turn) is not None:
        answers.append(own_answer(position, effort) if turn == seat else rival.answer(position))
        position = position.play(answers[-1][0])
    score = 0.5 if position.winner is None else float(position.winner == seat)
    return Game(effort, opening, seat, answers, score)


def wilson_interval(score: float, games: int) -> tuple[float, float]:
    """At 95%. Draws make it a little wider than it need be."""
    spread = NormalDist().inv_cdf(0.975) ** 2 / games
    margin = sqrt(spread * (score * (1 - score) + spread / 4))
    middle = score + spread / 2
    return (middle - margin) / (1 + spread), (middle + margin) / (1 + spread)


def row(name: str, games: list[Game]) -> str:
    scores = [game.score for game in games]
    low, high = wilson_interval(fmean(scores), len(games))
    own = fmean(seconds for game in games for seconds in game.seconds(game.seat))
    rival = fmean(seconds for game in games for seconds in game.seconds(1 - game.seat))
    return (
        f"| {name} | {scores.count(1)}–{scores.count(0.5)}–{scores.count(0)} | {fmean(scores):.1%}"
        f" | {low:.1%} to {high:.1%} | {own:.3f} s | {rival:.3f} s | {own / rival:.2f} |"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", type=float, default=1, help="the share of level 6's budget")
    parser.add_argument("--rival-effort", type=float, default=1, help="the same, for the rival")
    parser.add_argument("--openings", type=int, default=100, help="each makes two games")
    parser.add_argument("--bar", type=float, default=0.93)
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path("build/scorefour-match"),
        help="keeps the rival and the games; delete those when the player has changed",
    )
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    record = args.folder / f"games-{args.rival_effort:g}.jsonl"
    record.touch()
    earlier = [Game(**json.loads(line)) for line in record.read_text().splitlines()]
    games = [game for game in earlier if game.effort == args.effort][: 2 * args.openings]
    fixtures = [(each, seat) for each in islice(openings(), args.openings) for seat in range(2)]
    meter.LEAST_SECONDS = NO_CLOCK
    warm_up()
    with rival_process(args.folder, args.rival_effort) as process, record.open("a") as file:
        rival = Rival(process, earlier)
        for opening, seat in fixtures[len(games) :]:
            games.append(play(opening, seat, args.effort, rival))
            print(json.dumps(asdict(games[-1])), file=file, flush=True)
    print("| seat | won–drawn–lost | score | 95% interval | CPU a move | the rival's | ratio |")
    print("| --- " * 7 + "|")
    for name, chosen in ("first", games[::2]), ("second", games[1::2]), ("both", games):
        print(row(name, chosen))
    return int(fmean(game.score for game in games) < args.bar)


if __name__ == "__main__":
    raise SystemExit(main())
