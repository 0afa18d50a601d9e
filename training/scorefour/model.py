"""The network of `bot.engine.scorefour.network` in floating point, with its gradients."""

from collections.abc import Mapping

import numba
import numpy as np
from numpy.typing import NDArray

from bot.engine.scorefour.board import CELLS, FLOOR, PLANE
from bot.engine.scorefour.network import ONE, Shorts
from bot.engine.scorefour.patterns import CLASS_CODES, FIRST, LINE_CELLS, ROWS, SIGHTS, TIES
from bot.engine.scorefour.vectors import LANES

Floats = NDArray[np.float32]
Layers = dict[str, Floats]

BATCH = 2048
POLICY_WEIGHT = 0.05
DECAY = {"sights": 1.5, "families": 0.02, "mix": 0.02}

# Patterns that differ only in where the counters stand, or in which other cells are playable,
# are a family. Each also learns a vector in common, which is what a rare pattern has to go by.
_keys = [
    (kind, place, digits[place], digits.count(FIRST), digits.count(FIRST + 1))
    for kind, digits, place in SIGHTS
]
FAMILY = np.unique([(-1,) * 5, *_keys], axis=0, return_inverse=True)[1]


class Model:
    def __init__(self, rng: np.random.Generator) -> None:
        layers = {
            "sights": np.zeros((len(FAMILY), LANES)),
            "families": rng.normal(0.01, 0.04, (FAMILY.max() + 1, LANES)),
            "mix": rng.normal(0, 0.05, (2, LANES, LANES)),
            "bias": np.zeros((CELLS, LANES)),
            "output": rng.normal(0, 0.1, (2, LANES)),
            "policy": rng.normal(0, 0.1, (2, LANES)),
        }
        self.layers = {name: layer.astype(np.float32) for name, layer in layers.items()}
        self._moments = {
            name: np.zeros((2, *layer.shape), np.float32) for name, layer in layers.items()
        }

    def adopt(self, weights: Mapping[str, Shorts]) -> None:
        """The reverse of `quantised`. What a family has in common is taken to be its mean."""
        self.layers |= {name: (layer / ONE).astype(np.float32) for name, layer in weights.items()}
        sights, families = self.layers["sights"], self.layers["families"]
        for family in range(len(families)):
            families[family] = sights[family == FAMILY].mean(axis=0)
        sights -= families[FAMILY]

    def _sights(self) -> Floats:
        sights = self.layers["sights"] + self.layers["families"][FAMILY]
        sights[0] = 0
        return sights

    def quantised(self) -> dict[str, Shorts]:
        layers = {**self.layers, "sights": self._sights()}
        del layers["families"]
        return {name: np.round(layer * ONE).astype(np.int16) for name, layer in layers.items()}

    def gradients(self, batch: NDArray[np.void]) -> tuple[Layers, float, float]:
        """Also the mean squared error of the scores, and the cross entropy of the moves."""
        slopes = {name: np.zeros_like(layer) for name, layer in self.layers.items()}
        names = "mix", "bias", "output", "policy"
        losses = _backpropagate(
            batch,
            (self._sights(), *(self.layers[name] for name in names)),
            (slopes["sights"], *(slopes[name] for name in names)),
            slopes["families"],
        )
        return slopes, *losses

    def fit(
        self, examples: NDArray[np.void], steps: int, rate: float, rng: np.random.Generator
    ) -> None:
        """AdamW on batches drawn at random, at a rate that falls to nothing."""
        for step in range(steps):
            slopes, _, _ = self.gradients(examples[rng.integers(len(examples), size=BATCH)])
            pace = rate * min((step + 1) / 50, 1 - step / steps)
            for name, layer in self.layers.items():
                mean, square = self._moments[name]
                arrays = (each.reshape(-1) for each in (layer, slopes[name], mean, square))
                # A peg sums some twenty patterns, so their weights take smaller steps.
                scale = {"sights": 0.25, "families": 0.5, "policy": 4}.get(name, 1)
                _adam(*arrays, np.float32(pace * scale), np.float32(DECAY.get(name, 0)))


@numba.njit(fastmath=True, cache=True, error_model="numpy")
def _adam(layer, slope, mean, square, pace, decay):
    for at in range(len(layer)):
        mean[at] += np.float32(0.1) * (slope[at] + np.float32(1e-12) - mean[at])
        square[at] += np.float32(0.01) * (slope[at] ** 2 + np.float32(1e-6) - square[at])
        layer[at] -= pace * (mean[at] / np.sqrt(square[at]) + decay * layer[at])


@numba.njit(fastmath=True, cache=True, error_model="numpy")
def _backpropagate(batch, layers, slopes, family_slopes):
    sights, mix, bias, output, policy = layers
    sight_slopes, mix_slopes, bias_slopes, output_slopes, policy_slopes = slopes
    lanes, zero, one = sights.shape[1], np.float32(0), np.float32(1)
    sums, back = np.empty((PLANE, lanes), np.float32), np.empty((PLANE, lanes), np.float32)
    pooled, hidden = np.empty(lanes, np.float32), np.empty(lanes, np.float32)
    odds, digits = np.empty(PLANE, np.float32), np.empty(CELLS, np.int64)
    seen = np.empty((4 * len(LINE_CELLS), 2), np.uint64)
    value_loss = policy_loss = 0.0
    for example in batch:
        occupied = example.first | example.second
        playable = (occupied << PLANE | FLOOR) & ~occupied
        ply = count = safe_pegs = 0
        for cell in range(CELLS):
            filled = occupied >> cell & 1
            digits[cell] = 2 * filled + ((playable | example.second) >> cell & 1)
            safe_pegs |= (example.safe >> cell & 1) << cell % PLANE
            ply += filled
        for line in range(len(LINE_CELLS)):
            code = CLASS_CODES[line]
            for place in range(4):
                code += digits[LINE_CELLS[line, place]] << 2 * place
            row = ROWS[code]
            if row > 0:
                for place in range(4):
                    seen[count, 0] = LINE_CELLS[line, place] % PLANE
                    seen[count, 1] = TIES[row, place]
                    count += 1

        seat = ply & 1
        sums[:] = 0
        _gather(sums, sights, seen[:count], 0)
        pooled[:] = 0
        for peg in range(PLANE):
            logit = zero
            for lane in range(lanes):
                sums[peg, lane] = min(max(sums[peg, lane], zero), one)
                pooled[lane] += sums[peg, lane]
                logit += sums[peg, lane] * policy[seat, lane]
            odds[peg] = np.exp(logit) if safe_pegs >> peg & 1 else 0
        for unit in range(lanes):
            hidden[unit] = bias[ply, unit]
        for lane in range(lanes):
            for unit in range(lanes):
                hidden[unit] += pooled[lane] * mix[seat, lane, unit]
        value = zero
        for unit in range(lanes):
            value += max(hidden[unit], zero) * output[seat, unit]

        error = np.float32(1 / (1 + np.exp(-value)) - example.score)
        value_loss += error**2
        for unit in range(lanes):
            output_slopes[seat, unit] += error * max(hidden[unit], zero)
            hidden[unit] = error * output[seat, unit] if hidden[unit] > 0 else zero
            bias_slopes[ply, unit] += hidden[unit]
        for lane in range(lanes):
            slope, level = zero, pooled[lane]
            for unit in range(lanes):
                mix_slopes[seat, lane, unit] += level * hidden[unit]
                slope += mix[seat, lane, unit] * hidden[unit]
            pooled[lane] = slope
        if example.cell < CELLS:
            odds /= odds.sum()
            policy_loss -= np.log(odds[example.cell % PLANE])
            odds[example.cell % PLANE] -= 1
        else:
            odds[:] = 0
        for peg in range(PLANE):
            miss = np.float32(POLICY_WEIGHT * odds[peg])
            for lane in range(lanes):
                level = sums[peg, lane]
                policy_slopes[seat, lane] += miss * level
                slope = pooled[lane] + miss * policy[seat, lane]
                back[peg, lane] = slope if (level > 0) & (level < 1) else zero
        _gather(sight_slopes, back, seen[:count], 1)
    for sight in range(len(FAMILY)):
        for lane in range(lanes):
            family_slopes[FAMILY[sight], lane] += sight_slopes[sight, lane]
    return value_loss / len(batch), policy_loss / len(batch)


@numba.njit(fastmath=True, cache=True)
def _gather(targets, sources, pairs, target_column):
    for pair in range(len(pairs)):
        target, source = pairs[pair, target_column], pairs[pair, 1 - target_column]
        for lane in range(targets.shape[1]):
            targets[target, lane] += sources[source, lane]
