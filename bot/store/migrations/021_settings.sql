BEGIN;

-- A server's settings, as JSON. One that has no row has its default.
CREATE TABLE settings (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;
-- Finds those that name a channel or a role that has been deleted.
CREATE INDEX settings_value ON settings (value);

INSERT INTO settings
SELECT guild_id, 'language', json_quote(language) FROM guilds WHERE language != 'en'
UNION ALL SELECT guild_id, 'prefix', json_quote(prefix) FROM guilds WHERE prefix NOT NULL
UNION ALL SELECT guild_id, 'channels', channels FROM guilds WHERE channels != '[]'
UNION ALL SELECT guild_id, 'game', json_quote(variant) FROM guilds WHERE variant != 'qubic'
UNION ALL SELECT guild_id, 'clock', json_array(allowance, increment) FROM guilds
    WHERE allowance != 86400000 OR increment NOT NULL
UNION ALL SELECT guild_id, 'boards', 'true' FROM guilds WHERE keep_boards
UNION ALL SELECT guild_id, 'threads', 'true' FROM guilds WHERE threads
UNION ALL SELECT guild_id, 'pings', 'false' FROM guilds WHERE NOT pings
UNION ALL SELECT guild_id, 'daily', daily_channel_id FROM guilds WHERE daily_channel_id NOT NULL
UNION ALL SELECT guild_id, 'timezone', json_quote(zone) FROM time_zones
UNION ALL SELECT guild_id, 'champion', channel_id FROM season_settings WHERE channel_id NOT NULL
UNION ALL SELECT guild_id, 'crown', role_id FROM season_settings WHERE role_id NOT NULL
UNION ALL SELECT guild_id, 'world', 'true' FROM lobbies WHERE world
UNION ALL SELECT guild_id, 'role', role_id FROM lobbies WHERE role_id NOT NULL;

-- When a server next gets the daily puzzle.
CREATE TABLE daily_posts (
    guild_id INTEGER PRIMARY KEY,
    due_at INTEGER NOT NULL
);
CREATE INDEX daily_posts_due ON daily_posts (due_at);
INSERT INTO daily_posts SELECT guild_id, daily_due_at FROM guilds WHERE daily_channel_id NOT NULL;

ALTER TABLE guilds RENAME TO guilds_before;
CREATE TABLE guilds (
    guild_id INTEGER PRIMARY KEY,
    removed_at INTEGER,
    -- When an open challenge last pinged the server's role.
    role_pinged_at INTEGER
);
INSERT INTO guilds
SELECT guild_id, removed_at, pinged_at FROM guilds_before LEFT JOIN lobbies USING (guild_id);
DROP TABLE guilds_before;
CREATE INDEX guilds_removed ON guilds (removed_at) WHERE removed_at IS NOT NULL;

DROP TABLE time_zones;
DROP TABLE season_settings;
DROP TABLE lobbies;

PRAGMA user_version = 21;
COMMIT;
