"""`qubic-bot ban`, `unban`, `bans` and `reports`. All work while the bot runs."""

import argparse
import re

from bot.cli.config_option import add_config_option, chosen_config
from bot.cli.database import change
from bot.service.lobby.bans import ban
from bot.service.people.export import timestamp
from bot.store.lobby.bans import Bans, Reports
from bot.store.schema import reading_as_current


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    if parser.prog.split()[-1] in ("ban", "unban"):
        parser.add_argument("user", metavar="USER_ID", type=_user_id, help="as `reports` shows it")


def run(args: argparse.Namespace) -> int:
    config = chosen_config(args.config)
    if args.command == "ban":
        is_new = change(config, lambda store, now: ban(store, args.user, now))
        print(f"{args.user} {'is now' if is_new else 'was already'} banned from the world.")
    elif args.command == "unban":
        lifted = change(config, lambda store, now: store.tables(Bans).remove(args.user))
        print(f"{args.user} {'may play the world again' if lifted else 'was not banned'}.")
    else:
        with reading_as_current(config.database) as connection:
            lines = (
                _bans(Bans(connection)) if args.command == "bans" else _reports(Reports(connection))
            )
        print(*lines or [f"There are no {args.command}."], sep="\n")
    return 0


def _bans(bans: Bans) -> list[str]:
    return [f"{timestamp(banned_at)}  {user_id}" for user_id, banned_at in bans.all()]


def _reports(reports: Reports) -> list[str]:
    """A name is quoted and escaped, so that it cannot act on the terminal."""
    return [
        f"{timestamp(report.made_at)}  {report.reported_id}  {report.name!r}"
        f"  game {report.game_id}  by {report.reporter_id}"
        for report in reports.open()
    ]


def _user_id(text: str) -> int:
    found = re.fullmatch(r"\s*(?:<@!?)?([0-9]{15,19})>?\s*", text)
    if found is None or int(found[1]) >= 2**63:
        raise argparse.ArgumentTypeError("give a user's id, such as 123456789012345678")
    return int(found[1])
