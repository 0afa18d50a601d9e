BEGIN;

-- Games that a channel plays by vote. One is deleted a day after its end, and its id is not reused.
CREATE TABLE crowd_games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id INTEGER,
    variant TEXT NOT NULL,
    moves BLOB NOT NULL,
    crowd_seat INTEGER NOT NULL,
    -- The computer's, in tenths. NULL if the crowd plays the member who started the game.
    tenths INTEGER,
    vote_length INTEGER,
    turn_at INTEGER NOT NULL,
    first_ballot_at INTEGER,
    turn_shown INTEGER NOT NULL,
    waits_for INTEGER,
    ending TEXT,
    due_at INTEGER NOT NULL,
    due_set_at INTEGER NOT NULL
);
CREATE UNIQUE INDEX crowd_games_running ON crowd_games (channel_id) WHERE ending IS NULL;
CREATE INDEX crowd_games_due ON crowd_games (due_at);

-- Whoever started such a game, or has voted in it.
CREATE TABLE crowd_members (
    crowd_game INTEGER NOT NULL REFERENCES crowd_games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    started INTEGER NOT NULL,
    voted_at INTEGER,
    PRIMARY KEY (crowd_game, user_id)
);
CREATE INDEX crowd_members_user ON crowd_members (user_id);

-- The ballots of the open vote and of the one before, in the order in which they were cast.
CREATE TABLE crowd_votes (
    crowd_game INTEGER NOT NULL REFERENCES crowd_games ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    cell INTEGER NOT NULL,
    UNIQUE (crowd_game, turn, user_id)
);
CREATE INDEX crowd_votes_user ON crowd_votes (user_id);

CREATE TABLE crowd_strengths (
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    tenths INTEGER NOT NULL,
    stride INTEGER NOT NULL,
    PRIMARY KEY (guild_id, variant)
);

PRAGMA user_version = 28;
COMMIT;
