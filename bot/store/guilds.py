"""Servers: their settings, and whether the bot is still in them."""

import json
from typing import NamedTuple

from bot.game.clock import TimeControl
from bot.game.variants import QUBIC, VARIANTS, Variant
from bot.store.deadlines import Deadline
from bot.store.table import Tables

REMOVAL = Deadline("guilds", "removed_at")


class Settings(NamedTuple):
    prefix: str | None = None
    channels: tuple[int, ...] = ()
    """Where the bot may be used; empty for everywhere."""
    variant: Variant = QUBIC
    control: TimeControl = TimeControl()
    threads: bool = False
    pings: bool = True
    keep_boards: bool = False
    """A new post for every move, in place of one live board."""
    language: str = "en"


class Guilds(Tables):
    changed: tuple[int, ...] = ()
    """Servers whose settings this transaction has touched."""

    def settings(self, guild_id: int) -> Settings:
        row = self._run(
            "SELECT language, prefix, channels, variant, allowance, increment, threads, pings,"
            " keep_boards FROM guilds WHERE guild_id = ?",
            guild_id,
        ).fetchone()
        if row is None:
            return Settings()
        language, prefix, channels, variant, allowance, increment, *switches = row
        control = TimeControl(allowance, increment)
        allowed = tuple(json.loads(channels))
        threads, pings, keep = map(bool, switches)
        return Settings(prefix, allowed, VARIANTS[variant], control, threads, pings, keep, language)

    def save_settings(self, guild_id: int, settings: Settings) -> None:
        self.changed += (guild_id,)
        self.mark_present(guild_id)
        self._run(
            "UPDATE guilds SET language = ?, prefix = ?, channels = ?, variant = ?, allowance = ?,"
            " increment = ?, threads = ?, pings = ?, keep_boards = ? WHERE guild_id = ?",
            *(
                settings.language,
                settings.prefix,
                json.dumps(settings.channels),
                settings.variant.id,
            ),
            *(settings.control.allowance, settings.control.increment),
            *(settings.threads, settings.pings, settings.keep_boards, guild_id),
        )

    def add_if_new(self, guild_id: int, language: str) -> None:
        sql = "INSERT OR IGNORE INTO guilds (guild_id, language) VALUES (?, ?)"
        if self._run(sql, guild_id, language).rowcount:
            self.changed += (guild_id,)

    def mark_present(self, guild_id: int) -> None:
        self._run(
            "INSERT INTO guilds (guild_id) VALUES (?) ON CONFLICT (guild_id)"
            " DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL",
            guild_id,
        )

    def mark_removed(self, guild_id: int, now: int) -> None:
        self.changed += (guild_id,)
        self.mark_present(guild_id)
        self._run("UPDATE guilds SET removed_at = ? WHERE guild_id = ?", now, guild_id)

    def is_present(self, guild_id: int) -> bool:
        sql = "SELECT 1 FROM guilds WHERE guild_id = ? AND removed_at IS NULL"
        return bool(self._column(sql, guild_id))

    def present(self) -> list[int]:
        return self._column("SELECT guild_id FROM guilds WHERE removed_at IS NULL")

    def longest_removed(self) -> tuple[int, int] | None:
        """A server that removed the bot, and when."""
        row: tuple[int, int] | None = self._run(
            "SELECT guild_id, removed_at FROM guilds WHERE removed_at IS NOT NULL"
            " ORDER BY removed_at LIMIT 1"
        ).fetchone()
        return row

    def first_warning(self, guild_id: int, channel_id: int, permission: str) -> bool:
        """Whether this missing permission has yet to be named here."""
        sql = "INSERT OR IGNORE INTO warnings VALUES (?, ?, ?)"
        return self._run(sql, channel_id, permission, guild_id).rowcount > 0
