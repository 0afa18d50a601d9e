"""Which threads are public."""

from bot.store.play.games import Place
from bot.store.table import Tables


class Lobbies(Tables):
    def note_public(self, thread: Place) -> None:
        sql = "INSERT OR IGNORE INTO public_threads VALUES (?, ?)"
        self._run(sql, thread.channel_id, thread.guild_id)

    def is_public(self, thread: Place) -> bool:
        sql = "SELECT 1 FROM public_threads WHERE channel_id = ?"
        return bool(self._value(sql, thread.channel_id))

    def forget_thread(self, channel_id: int) -> None:
        self._run("DELETE FROM public_threads WHERE channel_id = ?", channel_id)
