"""SQLite's own reports of a read-only, full or damaged file. tests/wire has the whole bot's."""

import pytest

from bot.store.errors import StoreUnavailable

FULL_SYNC, NORMAL_SYNC = 2, 1


def pragma(text):
    return lambda store: store.meta._value(f"PRAGMA {text}")


def two_writes(store):
    store.meta.put("small", 1)
    store.meta.put("large", "x" * 100_000)


@pytest.mark.parametrize(
    ("fault", "repair"),
    [("query_only=ON", "query_only=OFF"), ("max_page_count=1", "max_page_count=1000000")],
)
async def test_nothing_is_half_written_and_writing_goes_on_when_mended(database, fault, repair):
    await database.read(pragma(fault))
    with pytest.raises(StoreUnavailable):
        await database.write(two_writes)
    assert await database.read(lambda store: store.meta.number("small")) is None
    assert await database.read(pragma("busy_timeout")) == 0
    assert not database.writable
    await database.read(pragma(repair))
    await database.write(two_writes)
    assert database.writable
    assert await database.read(lambda store: store.meta.number("small")) == 1
    assert await database.read(pragma("busy_timeout")) > 0


async def test_only_a_write_that_asks_for_it_skips_the_disk(database):
    assert await database.write(pragma("synchronous"), durable=False) == NORMAL_SYNC
    with pytest.raises(ZeroDivisionError):
        await database.write(lambda store: 1 / 0, durable=False)
    assert await database.write(pragma("synchronous")) == FULL_SYNC


async def test_nothing_more_is_written_once_damage_is_met(database, caplog):
    await database.close()
    await database.open()
    sql = "SELECT rootpage FROM sqlite_master WHERE name = 'games'"
    page = await database.read(lambda store: store.meta._value(sql))
    size = await database.read(pragma("page_size"))
    with database.path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with pytest.raises(StoreUnavailable):
        await database.read(lambda store: store.games.get(1))
    with pytest.raises(StoreUnavailable):
        await database.write(two_writes)
    assert "damaged" in caplog.text
