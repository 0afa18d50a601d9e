"""Analysis boards, and what has been proved about their positions."""

import json
from typing import Any, NamedTuple

from bot.game.position import Position
from bot.game.variants import VARIANTS, Variant
from bot.game.variations import Variations
from bot.store.table import Tables

BOARDS_KEPT = 20
"""For each user."""
EVALUATIONS_KEPT = 5_000


class AnalysisBoard(NamedTuple):
    id: int
    user_id: int
    variant: Variant
    players: int
    game_id: int | None
    variations: Variations


class Analyses(Tables):
    def get(self, board_id: int, guild_id: int) -> AnalysisBoard | None:
        row = self._run(
            "SELECT user_id, variant, players, game, branches FROM analyses"
            " WHERE id = ? AND guild_id = ?",
            *(board_id, guild_id),
        ).fetchone()
        if row is None:
            return None
        user_id, variant, players, game_id, branches = row
        variations = Variations(tuple(map(tuple, json.loads(branches))), game_id is not None)
        return AnalysisBoard(board_id, user_id, VARIANTS[variant], players, game_id, variations)

    def add(self, board: AnalysisBoard, guild_id: int, now: int) -> AnalysisBoard:
        """The user's board that has gone longest without a move may make way."""
        board_id = self._insert(
            "INSERT INTO analyses VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            *(board.user_id, guild_id, board.variant.id, board.players, board.game_id),
            *(json.dumps(board.variations.branches), now),
        )
        self._run(
            "DELETE FROM analyses WHERE id IN (SELECT id FROM analyses WHERE user_id = ?"
            " AND id != ? ORDER BY used_at DESC, id DESC LIMIT -1 OFFSET ?)",
            *(board.user_id, board_id, BOARDS_KEPT - 1),
        )
        return board._replace(id=board_id)

    def save(self, board: AnalysisBoard, now: int) -> None:
        sql = "UPDATE analyses SET branches = ?, used_at = ? WHERE id = ?"
        self._run(sql, json.dumps(board.variations.branches), now, board.id)

    def evaluation(self, position: Position) -> Any:
        text = self._value("SELECT findings FROM evaluations WHERE position = ?", _key(position))
        return None if text is None else json.loads(text)

    def keep_evaluation(self, position: Position, findings: object) -> None:
        sql = "INSERT OR REPLACE INTO evaluations VALUES (NULL, ?, ?)"
        latest = self._insert(sql, _key(position), json.dumps(findings))
        self._run("DELETE FROM evaluations WHERE id <= ?", latest - EVALUATIONS_KEPT)


def _key(position: Position) -> str:
    return " ".join([position.variant.id, *(f"{board:x}" for board in position.boards)])
