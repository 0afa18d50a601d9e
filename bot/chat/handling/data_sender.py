"""Sends users their data, in bounded memory however much there is and however many ask."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from itertools import count

from bot.chat.handling.call import Call
from bot.game.errors import Refusal
from bot.service.people import own_data
from bot.service.people.data_file import DataFile
from bot.service.people.own_data import RowView
from bot.ui.people.personal import data_needs_files, data_not_sent, data_reply

ROWS_AT_ONCE, GAMES_AT_ONCE = 500, 25
# Two, so that one long history does not keep everybody else waiting.
USERS_AT_ONCE = 2


class DataSender:
    def __init__(self, views: Sequence[RowView]) -> None:
        self._views = views
        self._underway: set[int] = set()
        self._turns = asyncio.Semaphore(USERS_AT_ONCE)

    async def send(self, call: Call) -> None:
        if call.user.id in self._underway:
            raise Refusal("data_underway")
        self._underway.add(call.user.id)
        try:
            async with self._turns:
                await self._send_in_parts(call)
        finally:
            self._underway.remove(call.user.id)

    async def _send_in_parts(self, call: Call) -> None:
        file, part = DataFile(call.user.id), 1
        async for add_portion in self._portions(call):
            if file.full:
                if not await _send_part(call, file, part, last=False):
                    return
                file, part = DataFile(call.user.id), part + 1
            await asyncio.to_thread(add_portion, file)
        await _send_part(call, file, part, last=True)

    async def _portions(self, call: Call) -> AsyncIterator[Callable[[DataFile], None]]:
        """Only the reading takes the database's thread, so that moves go on meanwhile."""
        tables, game_ids = await call.read(own_data.contents)
        for table in tables:
            show = partial(own_data.shown_row, table, self._views)
            for offset in count(0, ROWS_AT_ONCE):
                rows = await call.read(own_data.rows, table, ROWS_AT_ONCE, offset)
                if rows:
                    yield partial(DataFile.add_rows, table=table, rows=map(show, rows))
                if len(rows) < ROWS_AT_ONCE:
                    break
        for start in range(0, len(game_ids), GAMES_AT_ONCE):
            games = await call.read(own_data.games, game_ids[start : start + GAMES_AT_ONCE])
            yield partial(DataFile.add_games, games=map(own_data.shown_game, games))


def may_attach(call: Call) -> bool:
    return call.backend.composer.as_last_found(call.destination).may_attach


async def _send_part(call: Call, file: DataFile, part: int, last: bool) -> bool:
    extension, content = await asyncio.to_thread(file.finish)
    if not (sent := await call.whisper(data_reply(extension, content, part, last))):
        await call.whisper(data_not_sent() if may_attach(call) else data_needs_files())
    return sent
