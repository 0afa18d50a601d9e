"""Scheduled backups, in a thread that never holds up a move or an exit."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from bot.config import Config
from bot.game.clock import SECOND
from bot.store.backup import backups_of, make_backup
from bot.store.errors import DatabaseRefused
from bot.store.people.erasure_notes import ErasureNotes

log = logging.getLogger(__name__)

LOOK_SECONDS = 60.0
"""Also the wait after a start, when the bot has the most to catch up on."""
RETRY_SECONDS = 3600.0


@contextmanager
def scheduled_backups(config: Config) -> Iterator[None]:
    ended = threading.Event()
    threading.Thread(target=_attend, args=(config, ended), name="backups", daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def is_due(config: Config, now: datetime) -> bool:
    """Whether the folder lacks a recent backup, so that restarts neither skip nor add one."""
    since = now - timedelta(hours=config.backups.every_hours)
    made = backups_of(config.database, config.backups.folder)
    return not any(since < moment <= now for moment in made)


def expire_erasure_notes(config: Config, now: datetime) -> None:
    """Removes the notes that are older than `keep_days`, and than every backup in the folder."""
    made = backups_of(config.database, config.backups.folder)
    oldest = min([now - timedelta(days=config.backups.keep_days), *made])
    ErasureNotes(config).remove_before(int(oldest.timestamp() * SECOND))


def _attend(config: Config, ended: threading.Event) -> None:
    wait = LOOK_SECONDS
    while not ended.wait(wait):
        wait, now = LOOK_SECONDS, datetime.now(UTC)
        try:
            if config.backups.every_hours and is_due(config, now):
                log.info("Backed up to %s", make_backup(config.database, config.backups, now))
            expire_erasure_notes(config, now)
        except (DatabaseRefused, OSError) as error:
            log.error("The backup failed; the next try is in an hour. %s", error)
            wait = RETRY_SECONDS
