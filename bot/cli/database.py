"""Running one use case on the operator's database, from the command line."""

from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from typing import TypeVar

from bot.cli.failure import Failure
from bot.config import Config
from bot.game.clock import SECOND
from bot.store.database import transact
from bot.store.errors import StoreUnavailable
from bot.store.lock import sole_use
from bot.store.schema import format_version, migrations, open_for_writing, reading
from bot.store.store import Store

T = TypeVar("T")
WAIT_MILLISECONDS = 10_000


def change(config: Config, use_case: Callable[[Store, int], T]) -> T:
    """Commits the use case, with the features listening. The bot may be running."""
    from bot.app import FEATURES  # Slow to import.
    from bot.chat.commands import with_core

    with reading(config.database) as connection:
        is_old = format_version(connection) < len(migrations())
    if is_old:
        with sole_use(config.database):  # Not under an older bot's feet.
            open_for_writing(config.database).close()
    listeners, now = with_core(FEATURES, config).listeners, int(datetime.now(UTC).timestamp())
    with closing(open_for_writing(config.database)) as connection:
        connection.execute(f"PRAGMA busy_timeout={WAIT_MILLISECONDS}")
        try:
            return transact(
                connection,
                lambda store: use_case(store, now * SECOND),
                "BEGIN IMMEDIATE",
                listeners,
            )
        except StoreUnavailable as error:
            raise Failure(f"Cannot write to {config.database}: {error}. Try again.") from None
