"""Plays the computer's turns. Which games wait for one is read from the rows."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.chat.sending.outbox import Outbox
from bot.chat.transactions import Transactions
from bot.engine.job import Job
from bot.engine.pool import EngineFailed, EnginePool
from bot.game.errors import Refusal
from bot.service.play import turns
from bot.service.play.games import Game, load
from bot.store.delivery.posts import Post
from bot.store.errors import StoreUnavailable
from bot.store.store import Store

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 60
REPLY_SECONDS = 30
JOB_SECONDS = 10.0
"""Every job keeps to a shorter budget of its own. This is for a worker that hangs."""


def _if_awaited(store: Store, game_id: int) -> Game | None:
    return load(store, game_id) if game_id in store.running.waiting_for_computer() else None


class Computer:
    def __init__(
        self, engine: EnginePool, transactions: Transactions, outbox: Outbox, most_jobs: int
    ) -> None:
        self._engine = engine
        self._transactions = transactions
        self._outbox = outbox
        self._most_jobs = most_jobs
        self._thinking: dict[int, asyncio.Task[list[Post]]] = {}
        self._long_searches = 0
        self._stopped = False
        transactions.watch(lambda store, now: store.running.waiting_for_computer(), self._wake)

    def check_has_room(self) -> None:
        """Refuses new work while the engine is full. A running game always gets its move."""
        if self._engine.pending >= self._most_jobs:
            raise Refusal("engine_is_busy")

    @contextmanager
    def long_search(self) -> Iterator[None]:
        """Admits a long search, or refuses it: half of the workers are kept for quick answers."""
        self.check_has_room()
        if self._long_searches >= max(1, self._engine.workers // 2):
            raise Refusal("engine_is_busy")
        self._long_searches += 1
        try:
            yield
        finally:
            self._long_searches -= 1

    async def work_out(self, job: Job[T]) -> T:
        """Runs a job on a worker. Refuses if the engine is full, or fails."""
        self.check_has_room()
        try:
            return await self._engine.run(job, seconds=JOB_SECONDS)
        except EngineFailed as failure:
            log.warning("%s failed: %s", job.function, failure)
            raise Refusal("engine_failed") from None

    def prepare_for(self, game: Game) -> None:
        """Warms a worker for the game's levels, so that the first move need not wait."""
        for level in {seat.level for seat in game.seats if seat.level}:
            self._engine.warm(game.options.variant, game.options.players, level)

    async def reply_in(self, game_id: int) -> list[Post]:
        """Waits a while for its moves in a game, if it is thinking there; returns their posts."""
        if (task := self._thinking.get(game_id)) is None:
            return []
        await asyncio.wait([task], timeout=REPLY_SECONDS)
        return task.result() if task.done() and not task.cancelled() else []

    def stop(self) -> None:
        self._stopped = True
        for task in self._thinking.values():
            task.cancel()

    def _wake(self, game_ids: Iterable[int]) -> None:
        for game_id in game_ids:
            if game_id not in self._thinking and not self._stopped:
                self._thinking[game_id] = asyncio.create_task(self._play_on(game_id))

    async def _play_on(self, game_id: int) -> list[Post]:
        queued: list[Post] = []
        try:
            while await self._try_turn(game_id, queued):
                pass
        except StoreUnavailable as error:
            log.warning("The computer's move in game %d waits for the database: %s", game_id, error)
        finally:
            del self._thinking[game_id]
        return queued

    async def _try_turn(self, game_id: int, queued: list[Post]) -> bool:
        try:
            return await self._take_turn(game_id, queued)
        except StoreUnavailable:
            raise
        except Exception:
            # Giving up would bring a new try with every write, and none while the bot is idle.
            log.exception("The computer could not move in game %d", game_id)
            await asyncio.sleep(RETRY_SECONDS)
            return True

    async def _take_turn(self, game_id: int, queued: list[Post]) -> bool:
        """Makes one move and adds its posts to `queued`. False if the game awaits none."""
        game = await self._transactions.read(lambda store, now: _if_awaited(store, game_id))
        if game is None or game.level_to_move is None:
            return False
        position = game.state.position
        choice = await self._engine.choose(position, game.level_to_move, secrets.randbits(32))
        _, posts = await self._transactions.write(
            lambda store, now: turns.computer_moves(
                store, game_id, position, choice.cell, choice.claims, now
            )
        )
        self._outbox.dispatch(posts)
        queued += posts
        return True
