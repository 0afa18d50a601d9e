-- What a player's next game with the computer is like: its level, and whether it has the guide.
BEGIN;

CREATE TABLE strengths (
    user_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    players INTEGER NOT NULL,
    -- A JSON list of levels, the latest last.
    levels TEXT NOT NULL,
    -- The last change, in tenths of a level.
    stride INTEGER NOT NULL,
    PRIMARY KEY (user_id, variant, players)
) WITHOUT ROWID;

CREATE TABLE guides (
    user_id INTEGER PRIMARY KEY,
    wanted INTEGER NOT NULL,
    -- Against the computer, with the guide.
    wins INTEGER NOT NULL DEFAULT 0
);

PRAGMA user_version = 26;
COMMIT;
