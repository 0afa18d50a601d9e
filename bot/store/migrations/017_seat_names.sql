BEGIN;

-- The name with which the player began the game. Empty for the computer, and once it is hidden.
ALTER TABLE seats ADD COLUMN name TEXT NOT NULL DEFAULT '';
UPDATE seats SET name = coalesce(
    (SELECT name FROM members WHERE guild_id = seats.guild_id AND user_id = seats.user_id), ''
);

PRAGMA user_version = 17;
COMMIT;
