BEGIN;

-- The latest boards on which a player has used a pad, in each channel.
CREATE TABLE pads (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    board TEXT NOT NULL,
    -- What its buttons' ids hold: the board, and the position on it.
    address TEXT NOT NULL,
    -- The plane that was picked in that position, or -1.
    layer INTEGER NOT NULL,
    -- Whether a cell that is typed in this channel is meant for it.
    in_sight INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    UNIQUE (user_id, channel_id, kind, board)
);

PRAGMA user_version = 16;
COMMIT;
