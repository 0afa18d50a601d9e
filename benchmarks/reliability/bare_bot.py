"""The yardstick: a discord.py bot that answers a tap with a fixed picture, and one command."""

import os
import sys
from io import BytesIO
from pathlib import Path

import discord

from tests.wire.launcher import confine_to

PICTURE = "board.png"
"""Beside the config file."""
COMMAND = "!games"


def main(url: str, config: str) -> None:
    confine_to(url)
    path = Path(config).with_name(PICTURE)
    picture = path.read_bytes() if path.exists() else b""
    # It hears chat only where it has no picture to answer taps with.
    intents = discord.Intents(guilds=True, messages=not picture, message_content=not picture)
    client = discord.AutoShardedClient(intents=intents, max_messages=None, guild_ready_timeout=0.5)

    @client.event
    async def on_ready() -> None:
        print("Connected as a bare bot", flush=True)

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        file = discord.File(BytesIO(picture), PICTURE)
        await interaction.response.edit_message(attachments=[file])

    @client.event
    async def on_message(message: discord.Message) -> None:
        if message.content == COMMAND:
            await message.channel.send("None.", allowed_mentions=discord.AllowedMentions.none())

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[-1])
