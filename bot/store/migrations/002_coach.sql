BEGIN;

-- The review of an ended game, kept so that its buttons need no second search.
CREATE TABLE reviews (
    game_id INTEGER PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    findings TEXT NOT NULL
);

-- The latest hint in a running game: asking again tells more about the same move.
CREATE TABLE hints (
    game_id INTEGER PRIMARY KEY REFERENCES running (game_id) ON DELETE CASCADE,
    turn_id INTEGER NOT NULL,
    findings TEXT NOT NULL
);

-- Lines that a player had to complete, block or claim, and how many of them went unseen.
CREATE TABLE lines_seen (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    chances INTEGER NOT NULL,
    missed INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, kind)
) WITHOUT ROWID;

-- Days count from 1970, in UTC.
CREATE TABLE solvers (
    user_id INTEGER PRIMARY KEY,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    solved INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    last_day INTEGER NOT NULL
);

-- How far a player has come through each deck of puzzles.
CREATE TABLE puzzle_decks (
    user_id INTEGER NOT NULL,
    deck TEXT NOT NULL,
    answered INTEGER NOT NULL,
    PRIMARY KEY (user_id, deck)
) WITHOUT ROWID;

-- A player's latest daily puzzle, and their latest other one. Each row holds its whole puzzle,
-- so it outlives a change of the shipped ones. Cells take two hex digits each.
CREATE TABLE puzzle_attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    day INTEGER,
    deck TEXT NOT NULL,
    request TEXT NOT NULL,
    rated INTEGER NOT NULL,
    goal TEXT NOT NULL,
    length INTEGER NOT NULL,
    moves TEXT NOT NULL,
    solution TEXT NOT NULL,
    step INTEGER NOT NULL,
    slipped INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('open', 'solved', 'shown')),
    -- Whether a typed answer is meant for this one.
    at_hand INTEGER NOT NULL
);
CREATE UNIQUE INDEX puzzle_attempts_user ON puzzle_attempts (user_id, day IS NULL);

ALTER TABLE guilds ADD COLUMN daily_channel_id INTEGER;
ALTER TABLE guilds ADD COLUMN daily_due_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX guilds_daily ON guilds (daily_due_at)
    WHERE daily_channel_id IS NOT NULL AND removed_at IS NULL;

PRAGMA user_version = 2;
COMMIT;
