"""A database full of finished games, written in bulk. It is a hard case: all are in one server."""

import os
import random
from contextlib import closing
from datetime import UTC
from pathlib import Path
from time import time

from bot.game.options import Options
from bot.game.position import Position
from bot.game.seasons import end_of, month_at
from bot.game.variants import QUBIC
from bot.store.play.games import WORLD
from bot.store.play.options import encode_options
from bot.store.schema import open_for_writing

GAMES_PER_PLAYER, PATTERNS = 100, 50

# Players are numbered from 1. The regular, who asks the questions, is in every tenth game.
_STATEMENTS = (
    "INSERT INTO guilds (guild_id) VALUES (:guild)",
    """WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :games)
    INSERT INTO games (id, guild_id, channel_id, ruleset, options, status, ending, started_at,
    ended_at) SELECT n, :guild, :channel, 1, :options, 'finished', 'line', n, n FROM numbers""",
    """INSERT INTO seats (game_id, seat, guild_id, channel_id, user_id, rank)
    SELECT id, seat, :guild, :channel,
    iif(seat = 0 AND id % 10 = 0, :regular, 1 + (id + seat * (1 + id % 7)) % :players),
    iif(seat = winner, 1, 2) FROM games CROSS JOIN results ON pattern = id % :patterns""",
    """INSERT INTO events SELECT id, seq, kind, seat, cells, seq * 1000
    FROM games CROSS JOIN plays ON pattern = id % :patterns""",
    """INSERT INTO rating_changes SELECT user_id, :guild, 'qubic', game_id, 25 + game_id % 7,
    25 + game_id % 5, 1 FROM seats ORDER BY user_id, game_id""",
    """INSERT INTO totals SELECT user_id, :guild, seat, sum(rank = 1), 0, sum(rank = 2), 0, 0
    FROM seats GROUP BY user_id, seat""",
    """INSERT INTO ratings SELECT :guild, 'qubic', user_id,
    iif(user_id = :regular, 25, 15 + user_id * 7919 % 2003 / 100.0), 3, sum(wins), 0, sum(losses),
    1, 1000 * strftime('%s') FROM totals GROUP BY user_id""",
    """INSERT INTO rivals SELECT one.user_id, :guild, other.user_id, sum(one.rank = 1), 0,
    sum(one.rank = 2) FROM seats AS one JOIN seats AS other
    ON other.game_id = one.game_id AND other.seat = 1 - one.seat GROUP BY 1, 3""",
    """INSERT INTO members (guild_id, user_id, name)
    SELECT :guild, user_id, 'player ' || user_id FROM ratings""",
    "INSERT INTO users (user_id) SELECT user_id FROM ratings",
)
_REGULARS = "(SELECT game_id FROM seats WHERE user_id = :regular)"
_VARIETY = (
    "UPDATE seats SET user_id = NULL WHERE user_id = :regular AND game_id % 100",
    "DELETE FROM rating_changes WHERE user_id = :regular AND game_id % 100",
    f"UPDATE games SET guild_id = :world WHERE id IN {_REGULARS} AND id % 3 = 1",
    f"""UPDATE seats SET guild_id = :world, host_id = :guild
    WHERE game_id IN {_REGULARS} AND game_id % 3 = 1""",
    f"""UPDATE seats SET user_id = NULL, level = 3
    WHERE game_id IN {_REGULARS} AND game_id % 3 = 2 AND seat = 1""",
    "INSERT INTO rated_opponents SELECT user_id, :world, 'qubic', other_id FROM rivals",
    "INSERT INTO open_seasons VALUES (:guild, :month, :end)",
    """INSERT INTO season_meetings SELECT :guild, :month, user_id, other_id % 2147483647, 2 * wins,
    wins + losses, :now, 1 FROM rivals""",
)


def fill(path: Path, games: int, guild_id: int, channel_id: int, regular_id: int) -> None:
    values = {
        "games": games,
        "players": max(10, games // GAMES_PER_PLAYER),
        "patterns": PATTERNS,
        "guild": guild_id,
        "channel": channel_id,
        "regular": regular_id,
        "options": encode_options(Options(QUBIC)),
    }
    with closing(open_for_writing(path)) as connection:
        connection.executescript(
            "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA foreign_keys=OFF;"
            "PRAGMA cache_size=-500000; BEGIN;"
            "CREATE TEMP TABLE plays (pattern INTEGER, seq, kind, seat, cells,"
            " PRIMARY KEY (pattern, seq)) WITHOUT ROWID;"
            "CREATE TEMP TABLE results (pattern INTEGER, seat, winner,"
            " PRIMARY KEY (pattern, seat)) WITHOUT ROWID;"
        )
        for pattern in range(PATTERNS):
            end = _random_win(random.Random(pattern))
            moves = [("move", turn % 2, bytes([cell])) for turn, cell in enumerate(end.moves)]
            for seq, event in enumerate([("start", None, b""), *moves]):
                connection.execute("INSERT INTO plays VALUES (?,?,?,?,?)", (pattern, seq, *event))
            for seat in range(2):
                connection.execute(
                    "INSERT INTO results VALUES (?,?,?)", (pattern, seat, end.winner)
                )
        for statement in _STATEMENTS:
            connection.execute(statement, values)
        connection.commit()
        connection.execute("PRAGMA journal_mode=WAL")
    with path.open("rb+") as file:  # Or the bot's first write would wait for all of this.
        os.fsync(file)


def add_variety(path: Path, guild_id: int, regular_id: int) -> None:
    """After `fill`. The regular keeps every hundredth game, as the busiest of players might: a
    third of them in the world, and a third with the computer. All games count for this month."""
    now = int(time() * 1000)
    month = month_at(now, UTC)
    values = {"guild": guild_id, "regular": regular_id, "world": WORLD, "month": month, "now": now}
    with closing(open_for_writing(path)) as connection:
        connection.execute("BEGIN")
        for statement in _VARIETY:
            connection.execute(statement, values | {"end": end_of(month, UTC)})
        connection.commit()


def _random_win(chance: random.Random) -> Position:
    position = Position.start(QUBIC)
    while position.turn is not None:
        position = position.play(chance.choice(position.legal_moves()))
    return _random_win(chance) if position.winner is None else position
