"""Players whom the bot cannot reach, and the games that were called off for them."""

from bot.store.asking import ShortLived
from bot.store.people.erasure import FINGERPRINTS
from bot.store.table import Tables


class CutOff(Tables):
    """Players of running games who share no server with the bot."""

    def set(self, game_id: int, user_id: int, is_cut_off: bool) -> None:
        add = "INSERT OR IGNORE INTO cut_off VALUES (?, ?)"
        remove = "DELETE FROM cut_off WHERE game_id = ? AND user_id = ?"
        self._run(add if is_cut_off else remove, game_id, user_id)

    def in_game(self, game_id: int) -> list[int]:
        return self._column("SELECT user_id FROM cut_off WHERE game_id = ?", game_id)


class Excuses(ShortLived):
    table, moment = "excuses", "excused_at"

    def add(self, user_id: int, now: int) -> None:
        self._run("REPLACE INTO excuses VALUES (?, ?, ?)", user_id % FINGERPRINTS, user_id, now)

    def given_since(self, user_id: int, moment: int) -> int | None:
        """When the user was excused, if that was after this moment."""
        sql = "SELECT excused_at FROM excuses WHERE fingerprint = ? AND excused_at > ?"
        return self._number(sql, user_id % FINGERPRINTS, moment)

    def forget_user(self, user_id: int) -> None:
        """Keeps the fingerprint, so that an erasure brings no new excuse."""
        self._run("UPDATE excuses SET user_id = NULL WHERE user_id = ?", user_id)
