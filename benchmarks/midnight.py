"""How long posts on a clock wait behind a month's last midnight: python -m benchmarks.midnight"""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.reliability.figure import Figure
from tests.wire.clock import clock
from tests.wire.midnight import Midnight
from tests.wire.process import wired

MOST_SECONDS = 5


async def measure(folder: Path, servers: int) -> list[Figure]:
    async with wired(folder) as (discord, bot):
        midnight = Midnight(discord, bot, servers)
        waits = await midnight.pass_by()
        while midnight.bulk_left and clock.now() - midnight.at < servers:
            await asyncio.sleep(1)
        seconds, left = clock.now() - midnight.at, midnight.bulk_left
        faults = len(discord.rest.invalid) + len(bot.errors)
    timed = {"A turn's ping": waits.ping, "An arena's first board": waits.first_board}
    return [
        *(
            Figure(name, f"{wait:.1f} s late", f"at most {MOST_SECONDS} s", wait <= MOST_SECONDS)
            for name, wait in timed.items()
        ),
        Figure(f"{servers:,} daily puzzles and champions", f"{seconds:.0f} s", met=not left),
        Figure("429s, other refusals and errors", str(faults), "0", not faults),
    ]


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.midnight", description=__doc__)
    parser.add_argument("--servers", type=int, default=2000, help="with a daily puzzle (2,000)")
    with TemporaryDirectory() as folder:
        figures = asyncio.run(measure(Path(folder), parser.parse_args().servers))
    print("| figure | measured | target |", "|---|---|---|", *figures, sep="\n")
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
