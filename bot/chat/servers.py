"""Each server's settings, kept at hand: every message needs its prefix."""

from collections.abc import Iterable

from bot.chat.transactions import Transactions
from bot.store.settings import Settings
from bot.ui.language import Reader


class Servers:
    def __init__(self, transactions: Transactions, default_prefix: str, hears_text: bool) -> None:
        self._transactions = transactions
        self._default_prefix = default_prefix
        self._hears_text = hears_text
        self._known: dict[int, Settings] = {}
        transactions.watch(lambda store, now: store.guilds.changed, self._forget)

    async def settings(self, guild_id: int) -> Settings:
        """Read once, and again after a write has changed them."""
        if guild_id not in self._known:
            found = await self._transactions.read(lambda store, _: store.guilds.settings(guild_id))
            self._known[guild_id] = found
        return self._known[guild_id]

    async def prefix(self, guild_id: int) -> str:
        return (await self.settings(guild_id)).prefix or self._default_prefix

    async def reader(self, guild_id: int, as_guest: bool = False) -> Reader:
        """Whom the bot's public messages there are written for."""
        prefix = await self.prefix(guild_id) if self._hears_text and not as_guest else "/"
        return Reader((await self.settings(guild_id)).language, prefix, taps_only=as_guest)

    def _forget(self, guild_ids: Iterable[int]) -> None:
        for guild_id in guild_ids:
            self._known.pop(guild_id, None)
