"""Each player's strength against the computer, and whether they play it with the guide."""

import json
from typing import NamedTuple

from bot.game.options import Options
from bot.game.strength import Strength, in_tenths
from bot.store.table import Tables

LEVELS_KEPT = 100


class Guide(NamedTuple):
    wanted: bool
    wins: int


class Strengths(Tables):
    def get(self, user_id: int, options: Options) -> Strength | None:
        sql = "SELECT levels, stride FROM strengths WHERE (user_id, variant, players) = (?, ?, ?)"
        row = self._run(sql, user_id, options.variant.id, options.players).fetchone()
        return Strength(in_tenths(json.loads(row[0])[-1]), row[1]) if row else None

    def add(self, user_id: int, options: Options, before: Strength, after: Strength) -> None:
        """Adds a point to the history, which starts with the first `before`."""
        levels = self.histories(user_id, options.players).get(options.variant.id, [before.level])
        kept = json.dumps([*levels, after.level][-LEVELS_KEPT:])
        sql = "REPLACE INTO strengths VALUES (?, ?, ?, ?, ?)"
        self._run(sql, user_id, options.variant.id, options.players, kept, after.stride)

    def histories(self, user_id: int, players: int) -> dict[str, list[float]]:
        """By variant, the levels after the latest games."""
        sql = "SELECT variant, levels FROM strengths WHERE user_id = ? AND players = ?"
        return {variant: json.loads(levels) for variant, levels in self._run(sql, user_id, players)}

    def guide(self, user_id: int) -> Guide | None:
        row = self._run("SELECT wanted, wins FROM guides WHERE user_id = ?", user_id).fetchone()
        return Guide(bool(row[0]), row[1]) if row else None

    def want_guide(self, user_id: int, wanted: bool) -> None:
        sql = (
            "INSERT INTO guides (user_id, wanted) VALUES (?, ?)"
            " ON CONFLICT (user_id) DO UPDATE SET wanted = excluded.wanted"
        )
        self._run(sql, user_id, wanted)

    def add_guided_win(self, user_id: int) -> None:
        self._run("UPDATE guides SET wins = wins + 1 WHERE user_id = ?", user_id)
