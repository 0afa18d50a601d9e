"""A month's last midnight: every server's daily puzzle and champion, and two posts on a clock."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tests.wire.clock import clock
from tests.wire.crowd import Crowd
from tests.wire.field import Field

# With 30 s a move, the player is pinged after 15.
PING_AFTER, BULK_FIRST = 15, 2


class Waits(NamedTuple):
    """In seconds, from when each was due."""

    ping: float
    first_board: float
    bulk_left: int
    """The servers that still waited for a post when both had gone."""


class Midnight:
    def __init__(self, discord, bot, servers):
        self._discord, self._bot = discord, bot
        self.channels = [discord.add_channel(discord.add_guild()) for _ in range(servers)]
        self.crowd, self._field = Crowd(discord, 1, terms="30s"), Field(discord, bot, 2)
        self.at = None

    @property
    def bulk_left(self):
        return sum(len(channel.posts) < 2 for channel in self.channels)

    async def pass_by(self):
        """The ping and an arena's start come due just after the bulk has been queued."""
        discord, (table,), arena = self._discord, self.crowd.tables, self._field
        await self._bot.start()
        await arena.open("arena 30m in 2h")
        await self.crowd.open_games()
        await self._bot.all_posted()
        discord.rest.enforces_rates = True
        await discord.ask(arena.channel, arena.organiser, "!games")  # Its answer names the limit.
        due = table.board.at + PING_AFTER
        self._set_deadlines(due)
        posts = len(table.channel.posts)

        def arena_boards():
            threads = [c for c in discord.channels.values() if c.guild is arena.guild]
            return [post for channel in threads for post in channel.posts if "More" in post.buttons]

        await discord.until(lambda: len(table.channel.posts) > posts and arena_boards(), 300)
        ping = table.channel.posts[posts]
        assert "your move" in ping.text.lower(), ping.text
        return Waits(ping.at - due, arena_boards()[0].at - due, self.bulk_left)

    def _set_deadlines(self, due):
        self.at = due - BULK_FIRST
        midnight, start = int(self.at * 1000), int(due * 1000)
        month = f"{datetime.fromtimestamp(clock.now(), UTC).replace(day=1) - timedelta(1):%Y-%m}"
        script = [f"UPDATE tournaments SET starts_at = {start}, due_at = {start}, remind_at = NULL"]
        for channel in self.channels:
            guild_id = channel.guild.id
            script += [
                f"REPLACE INTO settings VALUES ({guild_id}, 'daily', {channel.id})",
                f"REPLACE INTO settings VALUES ({guild_id}, 'champion', {channel.id})",
                f"REPLACE INTO daily_posts (guild_id, due_at) VALUES ({guild_id}, {midnight})",
                f"INSERT INTO open_seasons VALUES ({guild_id}, '{month}', {midnight})",
                f"INSERT INTO season_meetings VALUES ({guild_id}, '{month}', 1, 2, 2, 1, 0, 1)",
            ]
        self._bot.write(";".join(script))
