"""`qubic-bot stats`: how the bot is used, from one snapshot. It sends nothing anywhere."""

import argparse
from collections.abc import Iterator
from datetime import UTC, datetime

from bot.cli.config_option import chosen_config
from bot.game.clock import DAY, SECOND
from bot.store.database import transact
from bot.store.integrity import size_in_bytes
from bot.store.schema import reading_as_current
from bot.store.store import Store
from bot.store.usage import Usage

WEEK = 7 * DAY
DAYS_SHOWN, WEEKS_SHOWN = 7, 4


def run(args: argparse.Namespace) -> int:
    now = int(datetime.now(UTC).timestamp() * SECOND)
    with reading_as_current(chosen_config(args.config).database) as connection:
        print(f"Database: {size_in_bytes(connection) / 1e6:.1f} MB")
        print(*transact(connection, lambda store: list(report(store, now))), sep="\n")
    return 0


def report(store: Store, now: int) -> Iterator[str]:
    usage, tomorrow = store.tables(Usage), (now // DAY + 1) * DAY
    yield f"Servers: {len(store.guilds.present())}"

    yield "\nPlayers who began or ended a game (days in UTC)"
    for start in range(tomorrow - DAYS_SHOWN * DAY, tomorrow, DAY):
        yield f"  {_date(start):<24}{usage.players(start, start + DAY):>8}"
    for start in range(tomorrow - WEEKS_SHOWN * WEEK, tomorrow, WEEK):
        yield f"  {_week(start):<24}{usage.players(start, start + WEEK):>8}"

    yield f"\n{'Games':<26}{'in all':>8}{'7 days':>8}{'running':>9}"
    for variant, kind, in_all, lately, running in usage.games(since=tomorrow - WEEK):
        yield f"  {variant:<11}{kind:<13}{in_all:>8}{lately:>8}{running:>9}"

    yield "\nNewcomers who played again one to seven days after their first game"
    for start in range(tomorrow - WEEKS_SHOWN * WEEK, tomorrow, WEEK):
        new, back = usage.newcomers(start, start + WEEK, within=WEEK)
        share = f" ({back / new:.0%})" if new else ""
        so_far = " so far" if new and start + 2 * WEEK > now else ""
        yield f"  {_week(start):<24}{back:>8} of {new}{share}{so_far}"


def _date(moment: int) -> str:
    return datetime.fromtimestamp(moment // SECOND, UTC).date().isoformat()


def _week(start: int) -> str:
    return f"{_date(start)} to {_date(start + WEEK - DAY)}"
