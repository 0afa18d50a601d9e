"""The entrants of a tournament, who type a move a little after they have been shown a board."""

import asyncio
import random

from bot.game.notation import cell_name
from bot.game.variants import QUBIC
from tests.wire.clock import clock

# The first makes a line, and the second none.
_PLANS = ("1a1", "1a2", "1a3", "1a4"), ("2a1", "2b3", "3c2", "4d2", "4a3")
_SHOWN_GAMES = (
    "SELECT game_id, channel_id, (SELECT group_concat(hex(cells)) FROM events AS e"
    " WHERE e.game_id = r.game_id AND kind = 'move'),"
    " (SELECT user_id FROM seats AS s WHERE s.game_id = r.game_id AND seat = 0),"
    " (SELECT user_id FROM seats AS s WHERE s.game_id = r.game_id AND seat = 1)"
    " FROM running AS r JOIN displays USING (game_id) WHERE paused_at IS NULL AND guild_id = ?"
)


class Field:
    def __init__(self, discord, bot, size, thinking=(0, 0), seed=0):
        self._discord, self._bot = discord, bot
        self._random, self._thinking = random.Random(seed), thinking
        self.guild = discord.add_guild()
        self.channel = discord.add_channel(self.guild)
        self.organiser = discord.add_user("organiser")
        discord.add_role(self.guild, "hosts", "manage_events", holders=[self.organiser])
        self.entrants = [discord.add_user(f"entrant {number}") for number in range(1, size + 1)]
        self._move_at = {}

    @property
    def live_messages(self):
        return [each for each in self.channel.posts if "Manage" in each.buttons]

    @property
    def podiums(self):
        return [each for each in self.channel.posts if "the winners" in each.text]

    async def open(self, terms):
        await self._discord.ask(self.channel, self.organiser, f"!tournament new {terms}")
        for user in self.entrants:
            await self._discord.tap(user, self.live_messages[-1], "Join")

    def start(self):
        self._discord.type(self.channel, self.organiser, "!tournament start")

    async def play(self):
        """Until there is a podium."""
        while not self.podiums:
            for game in self._bot.query(_SHOWN_GAMES, self.guild.id):
                self._consider(*game)
            await asyncio.sleep(0.1)

    def give_up_waiting(self):
        """After a restart: what the bot never heard will be typed again."""
        self._move_at.clear()

    def _consider(self, game_id, channel_id, moves, *user_ids):
        taken = [cell_name(QUBIC, int(each, 16)) for each in moves.split(",")] if moves else []
        turn, seat = (game_id, len(taken)), len(taken) % 2
        due = self._move_at.setdefault(turn, clock.now() + self._random.uniform(*self._thinking))
        if due <= clock.now():
            self._move_at[turn] = float("inf")
            loses = seat != random.Random(game_id).randrange(2)
            cell = next(each for each in _PLANS[loses] if each not in taken)
            user = self._discord.users[user_ids[seat]]
            self._discord.type(self._discord.channels[channel_id], user, f"!move {cell}")
