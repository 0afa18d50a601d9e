"""Wires the bot together."""

from pathlib import Path

from bot.chat import doors
from bot.chat.client import QubicBot
from bot.config import Config, load_config
from bot.engine.pool import EnginePool
from bot.store.database import Database


def create_bot(config_path: str | Path | None = None) -> QubicBot:
    """The bot, set up but not logged in. `await bot.close()` releases everything."""
    return assemble(load_config(config_path))


def assemble(config: Config, message_content: bool = True) -> QubicBot:
    engine = EnginePool(config.engine.workers, config.engine.idle_seconds)
    bot = QubicBot(config, Database(config.database), engine, message_content)
    doors.install(bot)
    return bot
