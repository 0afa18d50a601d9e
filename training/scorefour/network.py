"""`python -m training.scorefour.network`: learns the Score Four weights.

Each round, the best network so far plays itself, the model is fitted to the latest positions, and
a match decides whether it becomes the best. A run that is stopped goes on from its last round.

A round takes about 3 minutes of one core. Self-play has some random moves, and the solver gives the
exact result of its late positions; an earlier one's score mixes the search's value with how the
game went on. The model is fitted over the latest 70% of the rounds, and must score over half of 600
games.

Without `--start` it begins from random weights. It writes `weights.npz` at the end. To begin
another run, delete `build/scorefour-training.pickle`. A run is seeded, but fitting uses floating
point, so another processor may reach other weights.
"""

import argparse
import pickle
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import process_time

import numpy as np
from numpy.typing import NDArray

from bot.engine.scorefour.network import WEIGHTS_FILE, Shorts, packed
from training.scorefour.games import match, self_play
from training.scorefour.model import BATCH, Model

FIRST_ROUNDS = [(1_000, 400, 0.008)] * 4 + [(3_000, 600, 0.008)] * 5
"""Games, nodes for each move, and the rate of learning. These start from random weights."""
FULL_ROUND = (20_000, 1_000, 0.004)
REMEMBERED_SHARE = 0.7
"""Of all rounds so far: the earliest were played too badly to learn from."""
EPOCHS = 2
MATCH_PAIRS = 300
MATCH_NODES = 2_000


@dataclass
class Run:
    model: Model
    best: dict[str, Shorts]
    rounds: list[NDArray[np.void]] = field(default_factory=list)

    def play_round(self, games: int, nodes: int, rate: float, seed: int) -> str:
        number = len(self.rounds) + 1
        rng = Random(f"{seed} {number}")
        self.rounds.append(self_play(packed(self.best), games, nodes, rng))
        _, value_error, move_error = self.model.gradients(self.rounds[-1])
        examples = np.concatenate(self.rounds[-round(REMEMBERED_SHARE * number) :])
        steps = 60 + EPOCHS * len(examples) // BATCH
        self.model.fit(examples, steps, rate, np.random.default_rng([seed, number]))
        challenger = self.model.quantised()
        score = match(packed(challenger), packed(self.best), MATCH_PAIRS, MATCH_NODES, rng)
        if score > 0.5:
            self.best = challenger
        return (
            f"round {number}: errors on unseen games {value_error:.4f} and {move_error:.3f};"
            f" fitted to {len(examples):,} positions; scored {score:.0%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=8, help="full ones")
    parser.add_argument("--start", type=Path, help="weights to improve, in place of random ones")
    parser.add_argument("--state", type=Path, default=Path("build/scorefour-training.pickle"))
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    if args.state.exists():
        run = Run(**pickle.loads(args.state.read_bytes()))
    else:
        model = Model(np.random.default_rng(args.seed))
        if args.start:
            model.adopt(np.load(args.start))
        run = Run(model, model.quantised())
    args.state.parent.mkdir(parents=True, exist_ok=True)
    schedule = ([] if args.start else FIRST_ROUNDS) + [FULL_ROUND] * args.rounds
    for settings in schedule[len(run.rounds) :]:
        report = run.play_round(*settings, args.seed)
        args.state.write_bytes(pickle.dumps(vars(run)))
        print(f"{report} ({process_time():.0f} s)", flush=True)
    np.savez_compressed(args.output, **run.best)


if __name__ == "__main__":
    main()
