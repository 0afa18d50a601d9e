"""Notes of erasures, kept beside the backups, so that restoring one brings nobody back.

A note is an empty file. Its name holds the time of the erasure and a hash of the user's id.
"""

import glob
import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from bot.config import Config

_NAME = re.compile(r".*-([0-9]+)-([0-9a-f]{32})\.erased")


class ErasureNote(NamedTuple):
    erased_at: int
    digest: str


def digest_of(user_id: int) -> str:
    return hashlib.sha256(str(user_id).encode()).hexdigest()[:32]


class ErasureNotes:
    def __init__(self, config: Config) -> None:
        self._folder, self._stem = config.backups.folder, config.database.stem

    def add(self, user_id: int, erased_at: int) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._path(ErasureNote(erased_at, digest_of(user_id))).touch(mode=0o600)

    def remove(self, user_id: int, erased_at: int) -> None:
        self._path(ErasureNote(erased_at, digest_of(user_id))).unlink()

    def all(self) -> list[ErasureNote]:
        """Oldest first."""
        paths = self._folder.glob(f"{glob.escape(self._stem)}-*.erased")
        names = (_NAME.fullmatch(path.name) for path in paths)
        return sorted(ErasureNote(int(name[1]), name[2]) for name in names if name)

    def remove_before(self, moment: int) -> None:
        for note in self.all():
            if note.erased_at < moment:
                self._path(note).unlink(missing_ok=True)

    def _path(self, note: ErasureNote) -> Path:
        return self._folder / f"{self._stem}-{note.erased_at}-{note.digest}.erased"
