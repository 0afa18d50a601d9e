"""A crowd's vote under Discord's rates, beside other games: python -m benchmarks.votes

200 members begin to vote within 10 s. Half type, half tap, and one in five changes their vote.
Three games, one of them in the same channel, move every 2 s.
"""

import argparse
import asyncio
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.reliability.figure import Figure
from tests.wire.process import wired
from tests.wire.voting.rush import rush

SECONDS = 10
LEAST_GAP, MOST_ANSWER, MOST_MOVE = 3, 3, 1


def _spread(seconds: list[float]) -> str:
    return f"{median(seconds) * 1000:.0f} ms, at worst {max(seconds) * 1000:.0f}"


async def measure(folder: Path, voters: int, seed: int) -> list[Figure]:
    async with wired(folder) as (discord, bot):
        found = await rush(discord, bot, voters, SECONDS, seed)
        faults = len(discord.rest.invalid) + len(bot.errors) + len(found.other_messages)
    return [
        Figure(f"Votes lost, of {voters}", str(found.lost), "0", not found.lost),
        Figure(
            "Edits of the board",
            f"{found.changes}, at least {found.shortest_gap:.1f} s apart",
            f"at least {LEAST_GAP} s apart",
            found.shortest_gap >= LEAST_GAP,
        ),
        Figure(
            "A tap's answer",
            _spread(found.answers),
            f"under {MOST_ANSWER} s",
            max(found.answers) < MOST_ANSWER,
        ),
        Figure("A move in another game, before the vote", _spread(found.quiet_moves)),
        Figure(
            "The same during it",
            _spread(found.rushed_moves),
            f"under {MOST_MOVE} s",
            max(found.rushed_moves) < MOST_MOVE,
        ),
        Figure("429s, errors and other messages", str(faults), "0", not faults),
    ]


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.votes", description=__doc__)
    parser.add_argument("--voters", type=int, default=200, help="within 10 s (200)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        figures = asyncio.run(measure(Path(folder), arguments.voters, arguments.seed))
    print("| figure | measured | target |", "|---|---|---|", *figures, sep="\n")
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
