BEGIN;

-- The challenger's wishes for a seat and a thread stand in their invitation, like anybody's.
UPDATE invitations SET (seat, thread) = (
    SELECT seat, coalesce(invitations.thread, nullif(thread, 0)) FROM challenges
    WHERE id = challenge_id
) WHERE place = 0;

CREATE TABLE new_challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id INTEGER,
    user_id INTEGER NOT NULL,
    options TEXT NOT NULL,
    world INTEGER NOT NULL,
    rematch_of INTEGER,
    -- 'waiting' or 'confirming'.
    state TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
);
-- Old buttons hold ids, so none may be used again.
UPDATE sqlite_sequence SET name = 'new_challenges' WHERE name = 'challenges';
INSERT INTO new_challenges
SELECT id, guild_id, channel_id, parent_id, user_id, options, world, rematch_of,
    CASE WHEN asking THEN 'confirming' ELSE 'waiting' END, made_at, expires_at
FROM challenges;
DROP TABLE challenges;
ALTER TABLE new_challenges RENAME TO challenges;
CREATE INDEX challenges_channel ON challenges (channel_id);
CREATE INDEX challenges_user ON challenges (user_id);
CREATE INDEX challenges_expiry ON challenges (expires_at);

PRAGMA user_version = 20;
COMMIT;
