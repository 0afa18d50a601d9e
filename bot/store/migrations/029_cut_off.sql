BEGIN;

-- Players whose direct message Discord has refused because they share no server with the bot.
CREATE TABLE cut_off (
    game_id INTEGER NOT NULL REFERENCES running (game_id) ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX cut_off_user ON cut_off (user_id);

-- Who has lately had a game called off for being out of reach. An erasure leaves the fingerprint.
CREATE TABLE excuses (
    fingerprint INTEGER PRIMARY KEY,
    user_id INTEGER,
    excused_at INTEGER NOT NULL
);
CREATE INDEX excuses_user ON excuses (user_id);
CREATE INDEX excuses_age ON excuses (excused_at);

PRAGMA user_version = 29;
COMMIT;
