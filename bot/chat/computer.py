"""Plays the computer's turns. Which games wait for one is read from the rows."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING

from bot.game.errors import Refusal
from bot.service import play
from bot.service.games import Game, load
from bot.store.errors import StoreUnavailable

if TYPE_CHECKING:
    from bot.chat.client import QubicBot

log = logging.getLogger(__name__)

RETRY_SECONDS = 60


class Computer:
    def __init__(self, bot: QubicBot) -> None:
        self._bot = bot
        self._thinking: dict[int, asyncio.Task[None]] = {}

    def check_has_room(self) -> None:
        """For new work only: a running game always gets its move."""
        if self._bot.engine.pending >= self._bot.config.limits.engine_jobs:
            raise Refusal("engine_is_busy")

    def prepare_for(self, game: Game) -> None:
        for level in {seat.level for seat in game.seats if seat.level}:
            self._bot.engine.warm(game.options.variant, game.options.players, level)

    def wake(self, game_ids: Iterable[int]) -> None:
        for game_id in game_ids:
            if game_id not in self._thinking and not self._bot.stopping:
                self._thinking[game_id] = asyncio.create_task(self._play_on(game_id))

    def stop(self) -> None:
        for task in self._thinking.values():
            task.cancel()

    async def _play_on(self, game_id: int) -> None:
        try:
            while await self._try_turn(game_id):
                pass
        except StoreUnavailable as error:
            log.warning("The computer's move in game %d waits for the database: %s", game_id, error)
        finally:
            del self._thinking[game_id]

    async def _try_turn(self, game_id: int) -> bool:
        try:
            return await self._take_turn(game_id)
        except StoreUnavailable:
            raise
        except Exception:
            # Giving up would bring a new try with every write, and none while the bot is idle.
            log.exception("The computer could not move in game %d", game_id)
            await asyncio.sleep(RETRY_SECONDS)
            return True

    async def _take_turn(self, game_id: int) -> bool:
        bot = self._bot
        game = await bot.database.read(lambda store: load(store, game_id))
        if game.level_to_move is None:
            return False
        position = game.state.position
        choice = await bot.engine.choose(position, game.level_to_move, secrets.randbits(32))
        _, posts = await bot.timekeeper.write(
            lambda store, now: play.computer_moves(
                store, game_id, position, choice.cell, choice.claims, now
            )
        )
        bot.courier.dispatch((post.channel_id, post.id) for post in posts)
        return True
