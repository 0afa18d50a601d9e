"""Many voters at once under Discord's rates, with a game in their channel and games elsewhere."""

import asyncio
import random
from itertools import pairwise
from typing import NamedTuple

from bot.game.notation import cell_name
from bot.game.variants import QUBIC
from tests.wire.clock import clock
from tests.wire.crowd import Crowd

MOVE_EVERY = 2
"""Seconds, at each table. Faster, a game would meet its channel's limit by itself."""


class Rush(NamedTuple):
    lost: int
    """Voters whose last choice is not what is stored."""
    changes: int
    """Of the board, until it showed every vote."""
    shortest_gap: float
    answers: list[float]
    """Seconds from each tap to its answer."""
    quiet_moves: list[float]
    rushed_moves: list[float]
    """Seconds from each move in the other games to its board, before the vote and during it."""
    other_messages: list[str]


async def rush(discord, bot, voters, seconds, seed=0):
    """Half of them type and half tap, and one in five changes their vote."""
    chance, games = random.Random(seed), Crowd(discord, 3, seed)
    channel, beside = games.tables[0].channel, games.tables[0]
    await bot.start()
    await games.open_games()
    board = await discord.ask(channel, discord.add_user("starter"), "!play crowd")
    await bot.all_posted()
    discord.rest.enforces_rates = True
    choices, answers, changes = {}, [], []

    async def play_on():
        games.latencies.clear()
        for _ in range(seconds // MOVE_EVERY):
            await asyncio.gather(clock.sleep(MOVE_EVERY), games.play(len(games.tables)))
        return list(games.latencies)

    async def tap(user, message, label):
        began = clock.now()
        answer = await discord.tap(user, message, label)
        answers.append(clock.now() - began)
        return answer

    async def vote(number, cells):
        user, pad = discord.add_user(f"voter {number}"), None
        await clock.sleep(seconds * number / voters)
        for cell in cells:
            name, choices[user.id] = cell_name(QUBIC, cell), cell
            if number % 2:
                discord.type(channel, user, f"!move {name}")
            else:
                pad = pad or await tap(user, board, "Vote")
                await tap(user, await tap(user, pad, name[0]), name)
            await clock.sleep(0.5)

    def note_change(message, passed_on=discord.on_edit):
        if "Vote" in message.buttons:
            changes.append(clock.now())
        else:
            passed_on(message)

    quiet = await play_on()
    beside.surprises.clear()
    discord.on_post = discord.on_edit = note_change
    ballots = [vote(n, chance.sample(range(64), 1 + (n % 5 == 0))) for n in range(voters)]
    rushed, *_ = await asyncio.gather(play_on(), *ballots)
    await discord.until(lambda: any(f"{voters} votes" in post.text for post in channel.posts))
    stored = dict(bot.query("SELECT user_id, cell FROM crowd_votes"))
    lost = sum(stored.get(user_id) != cell for user_id, cell in choices.items())
    gap = min((later - earlier for earlier, later in pairwise(changes)), default=0)
    return Rush(lost, len(changes), gap, answers, quiet, rushed, beside.surprises)
