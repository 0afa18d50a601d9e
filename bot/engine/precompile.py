"""`python -m bot.engine.precompile` fills Numba's cache, so that no player waits for it."""

from time import perf_counter

from bot.engine.engines import SPECIALISTS
from bot.engine.players import load


def main() -> None:
    for module in sorted(SPECIALISTS):
        started = perf_counter()
        load(module)
        print(f"{module}: ready in {perf_counter() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main()
