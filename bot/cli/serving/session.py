"""Keeping a bot connected, and knowing which failures another try can mend."""

import asyncio
import logging
from contextlib import AsyncExitStack

import aiohttp
import discord

from bot.app import QubicBot
from bot.cli.certificates import is_untrusted, missing_certificates
from bot.cli.failure import Failure
from bot.cli.serving.backups import scheduled_backups
from bot.cli.serving.monitor import Monitor
from bot.cli.token import PORTAL, how_to_replace, token_source
from bot.config import Config
from bot.store.errors import StoreUnavailable

log = logging.getLogger(__name__)

FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 2, 300
AUTHENTICATION_FAILED, INVALID_VERSION, INVALID_INTENTS = 4004, 4012, 4013
_UNAUTHORIZED = 401
_PASSING = (
    OSError,
    aiohttp.ClientError,
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
    StoreUnavailable,
)


async def serve(config: Config, token: str) -> None:
    """Runs until it is cancelled, or raises `Failure`."""
    async with AsyncExitStack() as stack:
        monitor = await stack.enter_async_context(Monitor(config))
        if config.metrics.port:
            from bot.cli.serving.metrics import served_metrics

            await stack.enter_async_context(served_metrics(monitor, config))
        stack.enter_context(scheduled_backups(config))
        await _stay_connected(config, token, monitor)


async def _stay_connected(config: Config, token: str, monitor: Monitor) -> None:
    """discord.py mends a dropped gateway by itself. This is for what makes it give up."""
    message_content, wait, has_run = True, FIRST_WAIT_SECONDS, False
    clock = asyncio.get_running_loop().time
    while True:
        started = clock()
        try:
            await _connect(config, token, monitor, message_content)
            cause = "Discord closed the connection"
        except discord.PrivilegedIntentsRequired:
            if not message_content:
                raise Failure("Discord refuses the bot's intents. Upgrade qubic-bot.") from None
            log.warning(
                "Commands typed with %s will not work in servers: Message Content Intent is off. "
                "Open %s, choose your application, then Bot; switch it on under Privileged Gateway "
                "Intents, save, and restart qubic-bot. Until then, slash commands, buttons and "
                "@mentions of the bot do everything.",
                config.prefix,
                PORTAL,
            )
            message_content = False
            continue
        except (discord.LoginFailure, *_PASSING) as error:
            _raise_if_lasting(error, config, token)
            if is_untrusted(error) and not has_run:  # Later, it is the network that has changed.
                raise Failure(missing_certificates()) from None
            cause = f"{type(error).__name__}: {error}"
        # Only a long run starts the waits afresh, which keeps logins far below 1,000 a day.
        if clock() - started > LONGEST_WAIT_SECONDS:
            wait, has_run = FIRST_WAIT_SECONDS, True
        log.warning("Not connected (%s). Trying again in %d s", cause, wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT_SECONDS)


async def _connect(config: Config, token: str, monitor: Monitor, message_content: bool) -> None:
    bot = QubicBot(config, message_content)
    monitor.watch(bot)
    running = asyncio.create_task(bot.start(token))
    try:
        await asyncio.shield(running)  # Work in flight needs the connection until it is done.
    finally:
        if not bot.is_ready():
            running.cancel()
        try:
            await bot.close()
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)


def _raise_if_lasting(error: BaseException, config: Config, token: str) -> None:
    close_code = error.code if isinstance(error, discord.ConnectionClosed) else None
    if (
        isinstance(error, discord.LoginFailure)
        or close_code == AUTHENTICATION_FAILED
        or (isinstance(error, discord.HTTPException) and error.status == _UNAUTHORIZED)
    ):
        advice = how_to_replace(token, config)
        raise Failure(f"Discord rejected the token in {token_source(config)}. {advice}") from None
    if close_code in (INVALID_VERSION, INVALID_INTENTS):
        raise Failure(
            f"Discord no longer accepts this version (close code {close_code}). Upgrade qubic-bot."
        ) from None
