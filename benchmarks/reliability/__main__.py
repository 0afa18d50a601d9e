"""Prints the tables of docs/figures.md. Exits with 1 if a figure misses its target."""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.reliability import (
    capacity,
    holds,
    kills,
    load,
    memory,
    own_data,
    scale,
    throughput,
    tournament,
)

PARTS = {
    "throughput": lambda folder, args: throughput.measure(folder, args.games, args.moves or 8000),
    "holds": lambda folder, args: holds.measure(folder, args.stored or 300_000),
    "memory": lambda folder, args: memory.measure(folder, args.games, args.moves or 100_000),
    "capacity": lambda folder, args: capacity.measure(folder, args.servers, args.messages),
    "load": lambda folder, args: load.measure(folder, args.games, args.moves or 20_000),
    "scale": lambda folder, args: scale.measure(folder, args.stored or 1_000_000),
    "mydata": lambda folder, args: own_data.measure(folder, args.own),
    "kills": lambda folder, args: kills.measure(folder, args.kills),
    "tournament": lambda folder, args: tournament.measure(folder, args.entrants),
}


async def run(args: argparse.Namespace) -> bool:
    print("| figure | measured | target |\n|---|---|---|", flush=True)
    all_met = True
    for name in args.only:
        with TemporaryDirectory() as folder:
            async for figure in PARTS[name](Path(folder), args):
                print(figure, flush=True)
                all_met &= figure.met
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.reliability", description=__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=PARTS,
        default=("load", "scale"),
        help="the parts to run (default: load scale)",
    )
    for option, default, meaning in (
        ("--games", 1000, "throughput, memory, load: live games"),
        ("--messages", 100_000, "capacity: chat messages"),
        ("--own", 10_000, "mydata: games of each player who asks"),
        ("--kills", 200, "kills: how many"),
        ("--entrants", 128, "tournament: players in the Swiss"),
    ):
        parser.add_argument(option, type=int, default=default, help=f"{meaning} ({default:,})")
    parser.add_argument(
        "--moves", type=int, help="throughput (8,000), memory (100,000), load (20,000): moves"
    )
    parser.add_argument(
        "--stored",
        type=int,
        help="holds (300,000), scale (1,000,000): games in the larger database",
    )
    parser.add_argument(
        "--servers", type=int, nargs="+", default=[5000, 50_000], help="capacity (5,000 and 50,000)"
    )
    return 0 if asyncio.run(run(parser.parse_args())) else 1


if __name__ == "__main__":
    sys.exit(main())
