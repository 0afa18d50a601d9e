"""`python -m bot.engine.precompile` fills Numba's cache, so that no player waits for it."""

from time import perf_counter

from bot.engine.engines import specialist
from bot.engine.players import load
from bot.game.variants import VARIANTS


def main() -> None:
    modules = {specialist(variant, players) for variant in VARIANTS.values() for players in (2, 3)}
    for module in sorted(modules):
        started = perf_counter()
        load(module)
        print(f"{module}: ready in {perf_counter() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main()
