-- Times are Unix milliseconds. Direct messages have guild_id 0.
BEGIN;

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

CREATE TABLE guilds (
    guild_id INTEGER PRIMARY KEY,
    prefix TEXT,
    channels TEXT NOT NULL DEFAULT '[]',
    variant TEXT NOT NULL DEFAULT 'qubic',
    allowance INTEGER NOT NULL DEFAULT 86400000,
    increment INTEGER,
    threads INTEGER NOT NULL DEFAULT 0,
    pings INTEGER NOT NULL DEFAULT 1,
    removed_at INTEGER
);
CREATE INDEX guilds_removed ON guilds (removed_at) WHERE removed_at IS NOT NULL;

-- Missing permissions that have been named already.
CREATE TABLE warnings (
    channel_id INTEGER NOT NULL,
    permission TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (channel_id, permission)
) WITHOUT ROWID;

CREATE TABLE users (
    user_id INTEGER PRIMARY KEY,
    view TEXT NOT NULL DEFAULT 'grid',
    theme TEXT NOT NULL DEFAULT 'dark',
    pings INTEGER NOT NULL DEFAULT 1,
    -- The games whose rules have been pointed out, separated by spaces.
    introduced TEXT NOT NULL DEFAULT '',
    aborts INTEGER NOT NULL DEFAULT 0,
    aborted_at INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    streak INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX members_user ON members (user_id);

-- Ids are never reused, because buttons carry them.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    options TEXT NOT NULL,
    seat INTEGER,
    thread INTEGER NOT NULL,
    rematch_of INTEGER,
    expires_at INTEGER NOT NULL
);
CREATE INDEX challenges_channel ON challenges (channel_id);
CREATE INDEX challenges_user ON challenges (user_id);
CREATE INDEX challenges_expiry ON challenges (expires_at);

-- A place with neither a user nor a level is open to anyone.
CREATE TABLE invitations (
    challenge_id INTEGER NOT NULL REFERENCES challenges (id) ON DELETE CASCADE,
    place INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL,
    level INTEGER,
    named INTEGER NOT NULL,
    accepted INTEGER NOT NULL,
    PRIMARY KEY (challenge_id, place)
) WITHOUT ROWID;

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id INTEGER,
    ruleset INTEGER NOT NULL,
    options TEXT NOT NULL,
    series_id INTEGER,
    round INTEGER NOT NULL DEFAULT 0,
    hinted INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'playing' CHECK (status IN ('playing', 'finished', 'aborted')),
    ending TEXT,
    started_at INTEGER NOT NULL,
    ended_at INTEGER
);
CREATE INDEX games_guild ON games (guild_id);
CREATE INDEX games_series ON games (series_id) WHERE series_id IS NOT NULL;

-- What only a running game needs. The table stays small however many games are stored.
CREATE TABLE running (
    game_id INTEGER PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    -- The game's own clock reads (paused_at, or else now) - origin.
    origin INTEGER NOT NULL,
    paused_at INTEGER,
    resumed_at INTEGER NOT NULL,
    due_at INTEGER,
    reminded_turn INTEGER,
    computer_to_move INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX running_due ON running (due_at);
CREATE INDEX running_computer ON running (game_id) WHERE computer_to_move;

-- The key holds each player to one game in a channel.
CREATE TABLE playing (
    user_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES running (game_id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, channel_id)
) WITHOUT ROWID;
CREATE INDEX playing_game ON playing (game_id);

-- A seat with neither a user nor a level belonged to somebody who has been erased.
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    user_id INTEGER,
    level INTEGER,
    rank INTEGER,
    score INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_user ON seats (user_id, guild_id, game_id);
CREATE INDEX seats_channel ON seats (user_id, channel_id, game_id);

CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL,
    seat INTEGER,
    -- One byte for each cell.
    cells BLOB NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (game_id, seq)
) WITHOUT ROWID;

CREATE TABLE offers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES running (game_id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    seat INTEGER NOT NULL,
    -- One byte for each seat that has agreed.
    agreed BLOB NOT NULL,
    UNIQUE (game_id, kind)
);

-- News that is committed but not yet posted.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    topic TEXT NOT NULL,
    data TEXT NOT NULL,
    game_id INTEGER,
    user_id INTEGER,
    created_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    retry_at INTEGER NOT NULL
);
CREATE INDEX posts_channel ON posts (channel_id, id);

CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    established INTEGER NOT NULL,
    PRIMARY KEY (guild_id, variant, user_id)
) WITHOUT ROWID;
CREATE INDEX ratings_order ON ratings (guild_id, variant, established DESC, mu DESC, user_id);
CREATE INDEX ratings_user ON ratings (user_id, guild_id);

CREATE TABLE rating_changes (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    game_id INTEGER NOT NULL,
    mu_before REAL NOT NULL,
    mu_after REAL NOT NULL,
    established INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, variant, game_id)
) WITHOUT ROWID;

-- Added to only while a rating is provisional.
CREATE TABLE rated_opponents (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    other_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, variant, other_id)
) WITHOUT ROWID;

-- Running totals, so that a profile never reads a player's whole history.
CREATE TABLE totals (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    lines_claimed INTEGER NOT NULL,
    lines_missed INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, seat)
) WITHOUT ROWID;

CREATE TABLE rivals (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, other_id)
) WITHOUT ROWID;
CREATE INDEX rivals_other ON rivals (other_id);

CREATE TABLE levels_beaten (
    user_id INTEGER NOT NULL,
    variant TEXT NOT NULL,
    level INTEGER NOT NULL,
    PRIMARY KEY (user_id, variant)
) WITHOUT ROWID;

PRAGMA user_version = 1;
COMMIT;
