BEGIN;

-- A player keeps their daily puzzles of the last few days, whose deck is 'easy' or 'hard'.
ALTER TABLE puzzle_attempts ADD COLUMN game TEXT NOT NULL DEFAULT 'qubic';
ALTER TABLE puzzle_attempts ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzle_attempts RENAME COLUMN slipped TO slips;
-- The number of the move for which the last hint was given, or 0.
ALTER TABLE puzzle_attempts RENAME COLUMN interrupted TO hinted;
UPDATE puzzle_attempts SET hinted = 0, request = request || ',,',
    deck = CASE WHEN day IS NULL THEN deck ELSE 'hard' END;
DROP INDEX puzzle_attempts_user;
CREATE UNIQUE INDEX puzzle_attempts_daily ON puzzle_attempts (user_id, day, deck, game);
CREATE UNIQUE INDEX puzzle_attempts_other ON puzzle_attempts (user_id) WHERE day IS NULL;

-- When the streak ends, unless it is kept up.
ALTER TABLE solvers ADD COLUMN streak_until INTEGER NOT NULL DEFAULT 0;
UPDATE solvers SET streak_until = (last_day + 3) * 86400000 WHERE streak;

-- A server that gets the daily post. Nothing is due while it is quiet.
CREATE TABLE daily_servers (
    guild_id INTEGER PRIMARY KEY,
    due_at INTEGER,
    posted_day INTEGER NOT NULL DEFAULT 0,
    -- The posts since somebody last played there.
    ignored INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    last_day INTEGER NOT NULL DEFAULT 0,
    streak_until INTEGER NOT NULL DEFAULT 0
);
INSERT INTO daily_servers (guild_id, due_at) SELECT guild_id, due_at FROM daily_posts;
DROP TABLE daily_posts;
ALTER TABLE daily_servers RENAME TO daily_posts;
CREATE INDEX daily_posts_due ON daily_posts (due_at);

-- Who solved a daily puzzle from such a server, in order.
CREATE TABLE daily_solvers (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    tier TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    UNIQUE (guild_id, day, tier, user_id)
);
CREATE INDEX daily_solvers_user ON daily_solvers (user_id);

-- The server is the one where it was asked for; the channel is the player's direct message.
CREATE TABLE daily_reminders (
    user_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    ignored INTEGER NOT NULL
);
CREATE INDEX daily_reminders_due ON daily_reminders (due_at);

PRAGMA user_version = 25;
COMMIT;
