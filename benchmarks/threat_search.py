"""`python -m benchmarks.threat_search`: the compiled threat search against plain Python.

A node is a position that the search examines: the start, or one reached by a threat and its forced
reply (two moves). Both sides run the same source on the same positions, and must agree on every
result and node count. Plain Python gets ints and lists, which suit it far better than NumPy does.
"""

import random
import sys
from collections.abc import Callable
from time import process_time
from types import FunctionType
from typing import Any

import numpy as np

from bot.engine.qubic import threat_kernel as kernel
from bot.engine.qubic.board import Boards, empty_cells
from bot.engine.qubic.book import shipped_book
from bot.game.geometry import cells_of

POSITIONS = 600
ROUNDS = 5
LEAST_NODES_PER_SECOND = 10e6
LEAST_RATIO = 40


def plain_search() -> Any:
    """The kernel's own code, with nothing of Numba or NumPy left in it."""
    names: dict[str, Any] = {}
    for name, value in vars(kernel).items():
        if hasattr(value, "py_func"):
            names[name] = FunctionType(value.py_func.__code__, names)
        else:
            names[name] = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    names["uint64"] = int
    names["popcount"] = int.bit_count
    names["trailing_zeros"] = lambda bits: (bits & -bits).bit_length() - 1
    return names["search"]


def positions() -> list[Boards]:
    """Book positions, which have no win, and the same after the book's move and a random reply."""
    rng, found = random.Random(0), []
    for (own, other), cell in rng.sample(sorted(shipped_book().items()), POSITIONS // 2):
        reply = rng.choice(list(cells_of(empty_cells(own | 1 << cell, other))))
        found += [(own, other), (own | 1 << cell, other | 1 << reply)]
    return found


def measure(
    search: Any, convert: Callable[[Any], Any], boards: list[Boards]
) -> tuple[float, list[tuple[int, ...]]]:
    """Finds each shortest win, starting with an empty table. Gives CPU seconds and every result."""
    frames = convert(np.full(kernel.FRAMES_SHAPE, 0, np.uint64))
    table = convert(np.full(kernel.TABLE_SHAPE, 0, np.uint64))
    results, started = [], process_time()
    for own, other in boards:
        length = kernel.LONGEST + 1
        while length > 1:
            result = search(own, other, length - 1, kernel.START, 2**62, frames, table)
            results.append(result)
            length = result[2]
    return process_time() - started, results


def main() -> int:
    boards, plain = positions(), plain_search()
    compiled_seconds = plain_seconds = 0.0
    for _ in range(ROUNDS):
        seconds, results = measure(kernel.search, np.asarray, boards)
        compiled_seconds += seconds
        seconds, plain_results = measure(plain, np.ndarray.tolist, boards)
        plain_seconds += seconds
        if results != plain_results:
            print("The two searches disagree.")
            return 1
    nodes = sum(result[1] for result in results)
    speed, ratio = ROUNDS * nodes / compiled_seconds, plain_seconds / compiled_seconds
    print(f"{len(boards)} positions, {nodes:,} nodes, {ROUNDS} rounds, CPU time")
    print(f"compiled      {speed / 1e6:6.2f} M nodes/s (target {LEAST_NODES_PER_SECOND / 1e6:.0f})")
    print(f"plain Python  {speed / ratio / 1e6:6.2f} M nodes/s")
    print(f"ratio         {ratio:6.0f}× (target {LEAST_RATIO})")
    return 0 if speed >= LEAST_NODES_PER_SECOND and ratio >= LEAST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
