import asyncio

import pytest

from bot.chat.alarm import Alarm, Downtime
from bot.chat.background import Background
from bot.chat.sending.bookkeeping import Bookkeeping
from bot.chat.transactions import Transactions
from bot.store.database import Database
from bot.store.delivery.posts import Removal
from bot.store.play.games import Place


@pytest.mark.parametrize("faulty", [None, 2])
async def test_writes_share_a_transaction_but_not_a_fault(tmp_path, faulty):
    database, stores = Database(tmp_path / "qubic.db"), set()
    await database.open()
    books = Bookkeeping(Transactions(database, Downtime(Alarm())), Background())

    def queue_in(channel_id):
        def use_case(store, now):
            stores.add(store)
            store.posts.add(Removal(1), Place(1, channel_id), now)
            assert channel_id != faulty

        return books.write(use_case)

    results = await asyncio.gather(*map(queue_in, (1, 2, 3)), return_exceptions=True)
    stored = await database.read(lambda store: store.posts.count())
    await database.close()
    if faulty:
        assert isinstance(results.pop(1), AssertionError)
    else:
        assert len(stores) == 1
    channels = [[post.channel_id for post in posts] for posts in results]
    assert channels == ([[1], [3]] if faulty else [[1], [2], [3]])
    assert stored == len(channels)
