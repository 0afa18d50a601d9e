"""`qubic-bot run`: the bot on Discord, until it is told to stop."""

import argparse
import asyncio
import logging
import signal

import discord

from bot.app import assemble
from bot.cli.failure import Failure
from bot.cli.token import PORTAL, find_token, no_token
from bot.config import Config, load_config
from bot.store.lock import sole_use
from bot.store.schema import open_for_writing

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", metavar="FILE")


def run(args: argparse.Namespace) -> int:
    config = load_config(args.config)
    token = find_token(config)
    if token is None:
        raise no_token(config)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    with sole_use(config.database):
        open_for_writing(config.database).close()
        asyncio.run(_serve(config, token))
    return 0


async def _serve(config: Config, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    try:
        try:
            await _connect(config, token, stop, message_content=True)
        except discord.PrivilegedIntentsRequired:
            log.warning("Turn on Message Content Intent at %s, under Bot", PORTAL)
            await _connect(config, token, stop, message_content=False)
    except discord.LoginFailure:
        raise Failure(f"Discord rejected the token. Reset it at {PORTAL}, under Bot.") from None


async def _connect(config: Config, token: str, stop: asyncio.Event, message_content: bool) -> None:
    bot = assemble(config, message_content)
    running, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if not stop.is_set():
            running.result()
    finally:
        await bot.close()
        running.cancel()
        stopping.cancel()
        await asyncio.gather(running, stopping, return_exceptions=True)
