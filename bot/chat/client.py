"""The connection to Discord."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord
from discord.ext import commands

from bot.chat import discord_internals
from bot.chat.failures import REQUEST_SECONDS, fail_capped_edit
from bot.chat.sending import early_notice
from bot.chat.sending.pace import Pace

GOODBYE_SECONDS = 0.5
STATUS = "3D tic-tac-toe · /help"
"""Under the bot's name. Discord shows the same to every server, so it is not translated."""


class Client(commands.AutoShardedBot):
    read_message: Callable[[discord.Message], Awaitable[None]]
    """Gets every message that is not one of an embedding program's own commands."""

    def __init__(self, message_content: bool) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(early_notice.on_answer)
        trace.on_request_end.append(fail_capped_edit)
        self.pace = Pace(self, trace)
        super().__init__(
            command_prefix=commands.when_mentioned,
            intents=discord.Intents(guilds=True, messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            activity=discord.CustomActivity(STATUS),
            case_insensitive=True,
            strip_after_prefix=True,
            help_command=None,
            max_messages=None,
            # Posts and clocks wait this long after a start; a later server is served all the same.
            guild_ready_timeout=0.5,
            http_trace=trace,
        )
        discord_internals.limit_each_try(self, REQUEST_SECONDS)
        discord_internals.skip_own_edits(self)

    async def process_commands(self, message: discord.Message) -> None:
        """The bot's own commands are not discord.py's, whose parser drops surplus words silently,
        and breaks on a stray quote."""
        if self.all_commands and not message.author.bot:
            context = await self.get_context(message)
            if context.command:
                await self.invoke(context)
                return
        await self.read_message(message)

    async def hang_up(self) -> None:
        await discord_internals.make_closable(self)
        with suppress(TimeoutError):  # A dead connection never answers the goodbye.
            async with asyncio.timeout(GOODBYE_SECONDS):
                await super().close()
        await discord_internals.close_requests(self)
