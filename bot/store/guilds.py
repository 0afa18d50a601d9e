"""Servers: their settings, and whether the bot is still in them."""

import json
from functools import cached_property
from typing import TypeVar

from bot.store.deadlines import Deadline
from bot.store.settings import Key, Settings
from bot.store.table import Tables, remembered

REMOVAL = Deadline("guilds", "removed_at")
T = TypeVar("T")


class Guilds(Tables):
    @cached_property
    def changed(self) -> set[int]:
        """Servers whose settings this transaction has touched."""
        return set()

    @remembered("settings")
    def settings(self, guild_id: int) -> Settings:
        sql = "SELECT json_group_object(name, json(value)) FROM settings WHERE guild_id = ?"
        return Settings(json.loads(self._value(sql, guild_id)))

    def save_setting(self, guild_id: int, key: Key[T], value: T) -> None:
        self.changed.add(guild_id)
        stored = json.dumps(key.to_json(value))
        self._run("REPLACE INTO settings VALUES (?, ?, ?)", guild_id, key.name, stored)

    def unset_naming(self, deleted_id: int) -> None:
        """Unsets the settings whose value is this channel or role."""
        value = json.dumps(deleted_id)
        self.changed.update(self._column("SELECT guild_id FROM settings WHERE value = ?", value))
        self._run("DELETE FROM settings WHERE value = ?", value)

    def add_if_new(self, guild_id: int, language: str) -> None:
        if self._run("INSERT OR IGNORE INTO guilds (guild_id) VALUES (?)", guild_id).rowcount:
            self.save_setting(guild_id, Settings.language, language)

    def note_role_ping(self, guild_id: int, now: int, at_most_every: int) -> bool:
        """Records a ping of the server's role. False, and no record, if it is too soon."""
        sql = (
            "UPDATE guilds SET role_pinged_at = ?2"
            " WHERE guild_id = ?1 AND (role_pinged_at IS NULL OR role_pinged_at + ?3 <= ?2)"
        )
        return self._run(sql, guild_id, now, at_most_every).rowcount > 0

    def mark_present(self, guild_id: int) -> None:
        self._run(
            "INSERT INTO guilds (guild_id) VALUES (?) ON CONFLICT (guild_id)"
            " DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL",
            guild_id,
        )

    def mark_removed(self, guild_id: int, now: int) -> None:
        self.changed.add(guild_id)
        self.mark_present(guild_id)
        self._run("UPDATE guilds SET removed_at = ? WHERE guild_id = ?", now, guild_id)

    def is_present(self, guild_id: int) -> bool:
        sql = "SELECT 1 FROM guilds WHERE guild_id = ? AND removed_at IS NULL"
        return bool(self._column(sql, guild_id))

    def removed_at(self, guild_id: int) -> int:
        """0 unless it has removed the bot."""
        sql = "SELECT coalesce(max(removed_at), 0) FROM guilds WHERE guild_id = ?"
        return int(self._value(sql, guild_id))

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
