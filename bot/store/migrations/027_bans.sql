BEGIN;

-- Erasure leaves this table alone: being forgotten must not lift a ban.
CREATE TABLE bans (
    user_id INTEGER PRIMARY KEY,
    banned_at INTEGER NOT NULL
);

CREATE TABLE reports (
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    made_at INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id, other_id)
) WITHOUT ROWID;
CREATE INDEX reports_age ON reports (made_at);

PRAGMA user_version = 27;
COMMIT;
