"""Looking for damage inside a database. Each check raises sqlite3.DatabaseError on finding any."""

import sqlite3

SMALL_BYTES = 16 * 2**20
EDGE_ROWS = 200
SAMPLED_GAMES = 1000


def check_whole(connection: sqlite3.Connection) -> None:
    """Reads every page, and compares each index with its table."""
    _expect_ok(connection, "PRAGMA integrity_check(1)")


def check_briefly(connection: sqlite3.Connection) -> None:
    """For start-up, which must not grow with the file: all of a small one, samples of a large."""
    if size_in_bytes(connection) <= SMALL_BYTES:
        _expect_ok(connection, "PRAGMA quick_check(1)")
    else:
        _read_edges(connection)
        _read_games(connection)


def size_in_bytes(connection: sqlite3.Connection) -> int:
    sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(connection.execute(sql).fetchone()[0])


def _expect_ok(connection: sqlite3.Connection, pragma: str) -> None:
    (verdict,) = connection.execute(pragma).fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def _read_edges(connection: sqlite3.Connection) -> None:
    """Both ends of each table and index: the newest rows are where writes land."""
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    indexes = connection.execute(
        "SELECT t.name, i.name, c.name FROM sqlite_master AS t, pragma_index_list(t.name) AS i,"
        " pragma_index_info(i.name) AS c WHERE t.type = 'table' AND NOT i.partial"
        " AND i.origin = 'c' AND c.seqno = 0 AND c.name IS NOT NULL"
    ).fetchall()
    scans = [f'SELECT * FROM "{table}" NOT INDEXED' for (table,) in tables]
    scans += [f'SELECT "{key}" FROM "{table}" INDEXED BY "{name}"' for table, name, key in indexes]
    for backwards in ("ON", "OFF"):
        connection.execute(f"PRAGMA reverse_unordered_selects = {backwards}")
        for scan in scans:
            connection.execute(f"{scan} LIMIT {EDGE_ROWS}").fetchall()


def _read_games(connection: sqlite3.Connection) -> None:
    """Every running game, and finished ones from all through the file."""
    (newest,) = connection.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
    game_ids = [game_id for (game_id,) in connection.execute("SELECT game_id FROM running")]
    game_ids += range(1, newest, max(1, newest // SAMPLED_GAMES))
    for table, key in (("games", "id"), ("seats", "game_id"), ("events", "game_id")):
        for game_id in game_ids:
            connection.execute(f"SELECT count(*) FROM {table} WHERE {key} = ?", (game_id,))
