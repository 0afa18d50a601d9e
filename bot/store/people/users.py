"""Names, preferences, languages and recent aborts."""

from typing import NamedTuple

from bot.store.table import Tables


class Preferences(NamedTuple):
    view: str = "grid"
    theme: str = "dark"
    pings: bool = True
    confirm: bool = False
    """Whether to ask before a tapped move."""
    language: str | None = None
    """None follows their Discord."""


class ChatLanguage(NamedTuple):
    """Whose language a chat outside the bot's servers is in."""

    user_id: int
    client_language: str | None


class People(Tables):
    preferences_changed = False
    """In this transaction."""

    def remember(self, guild_id: int, user_id: int, name: str) -> None:
        """Keeps the last seen name: no event says that a member was renamed or left."""
        sql = (
            "INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)"
            " ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name"
            " WHERE name != excluded.name"
        )
        self._run(sql, guild_id, user_id, name)

    def name(self, guild_id: int, user_id: int) -> str:
        sql = "SELECT name FROM members WHERE guild_id = ? AND user_id = ?"
        return str(self._value(sql, guild_id, user_id) or "")

    def preferences(self, user_id: int | None) -> Preferences:
        sql = "SELECT view, theme, pings, confirm, language FROM users WHERE user_id = ?"
        row = self._run(sql, user_id).fetchone()
        if row is None:
            return Preferences()
        view, theme, pings, confirm, language = row
        return Preferences(view, theme, bool(pings), bool(confirm), language)

    def save_preferences(self, user_id: int, preferences: Preferences) -> None:
        self._ensure(user_id)
        self.preferences_changed = True
        sql = (
            "UPDATE users SET view = ?, theme = ?, pings = ?, confirm = ?, language = ?"
            " WHERE user_id = ?"
        )
        self._run(sql, *preferences, user_id)

    def chat_language(self, channel_id: int) -> ChatLanguage | None:
        sql = "SELECT user_id, client_language FROM chat_languages WHERE channel_id = ?"
        row = self._run(sql, channel_id).fetchone()
        return ChatLanguage(*row) if row else None

    def save_chat_language(self, channel_id: int, chat: ChatLanguage) -> None:
        if chat != self.chat_language(channel_id):
            self._run("REPLACE INTO chat_languages VALUES (?, ?, ?)", channel_id, *chat)

    def introduce(self, user_id: int, variant_id: str) -> bool:
        """Whether this is the player's first game of its kind."""
        self._ensure(user_id)
        known = self._value("SELECT introduced FROM users WHERE user_id = ?", user_id).split()
        if variant_id in known:
            return False
        introduced = " ".join([*known, variant_id])
        self._run("UPDATE users SET introduced = ? WHERE user_id = ?", introduced, user_id)
        return True

    def aborts(self, user_id: int) -> tuple[int, int]:
        """How many games in a row the player has aborted, and when the last."""
        sql = "SELECT aborts, aborted_at FROM users WHERE user_id = ?"
        count, latest = self._run(sql, user_id).fetchone() or (0, 0)
        return count, latest

    def save_aborts(self, user_id: int, count: int, latest: int) -> None:
        sql = "UPDATE users SET aborts = ?, aborted_at = ? WHERE user_id = ?"
        self._run(sql, count, latest, user_id)

    def _ensure(self, user_id: int) -> None:
        self._run("INSERT OR IGNORE INTO users (user_id) VALUES (?)", user_id)
